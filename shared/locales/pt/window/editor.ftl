new-note = Nova nota
edit-note = Editar nota
annotate-title = Anotar uma memória só de leitura
annotate-body = O ficheiro original não é alterado. O que definir aqui fica num ficheiro à parte, na pasta do Memória.
annotate-original = O original
annotate-rule-hint = Escolha «Fazer» ou «Não fazer» para a tornar uma regra, com gatilhos.
draft-resumed = Rascunho por guardar
drafts = Rascunhos por guardar
draft-unkept = Este rascunho perde-se se fechar a janela. { $reason }
draft-stranded = Esta nota foi movida ou eliminada desde que começou a editá-la.
save-as-new = Guardar como nova nota
text-placeholder = O que aconteceu e o que fazer da próxima vez. Pode usar Markdown; escreva [[ para ligar a uma nota.
list-placeholder = Com vírgulas a separar
epic-inherited = { $epic }, pela tarefa
files-placeholder = Um por linha
more-fields = Mais campos
synonyms = Outras palavras de procura
cost-usd = Custo em USD
commands = Comandos, um por linha
commands-placeholder = git push --force
paths = Caminhos, um por linha
paths-placeholder = migrations/**
patterns = Expressões, uma por linha
patterns-placeholder = DROP TABLE
confirm = Perguntar-me sempre que disparar
trial = Experimente um comando, caminho ou expressão
trial-file = Acrescentada ao ficheiro
trial-fires = Dispara, por { $trigger }
trial-silent = Não dispara
suggestions = Sugestões
preview = Pré-visualização
preview-empty = A nota aparece aqui à medida que a escreve.
similar = Notas parecidas
saved = Guardado
saved-already = Esta nota já existia
saved-nothing = Nada foi alterado
saved-redacted =
    { $count ->
        [one] Guardado, com um segredo ocultado
       *[other] Guardado, com { $n } segredos ocultados
    }
conflict = O ficheiro mudou enquanto editava, por isso nada foi guardado. Se guardar agora, fica o lado assinalado de cada campo; o outro fica nas versões.
conflict-theirs = Agora no disco
conflict-mine = A sua versão
conflict-give-way = Descartar a minha
conflict-resume = Continuar a editar
conflict-overwrite = Guardar a minha
sheet-conflict = O ficheiro mudou enquanto editava e aparece abaixo. Guarde de novo para o substituir pelo seu texto.
