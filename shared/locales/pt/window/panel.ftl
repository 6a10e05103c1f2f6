pin = Fixar no resumo inicial
unpin = Desafixar
retire = Retirar
unretire = Repor
delete = Eliminar
share = Partilhar com a equipa
shared = Movida para o repositório. Faça commit para a passar à equipa. Os hooks usam-na depois de executar lá memoria team trust.
deleted = «{ $title }» foi eliminada
restored = Versão reposta
copy-to-note = Copiar para uma nota
copy-path = Copiar o caminho
read-only = Só de leitura
annotate = Anotar
annotated = Anotada no Memória; o ficheiro original não foi alterado.
annotation-project = A anotação aplica-se no projeto { $project }.
annotation-everywhere = A anotação aplica-se em todos os projetos.
related = Relacionadas
triggers = Gatilhos
superseded-by = Substituída por
predecessors = Substitui
named-links = Ligações
link-dangles = não encontrada
trigger-is-command = comando
trigger-is-path = caminho
trigger-is-phrase = frase
asks-first = Pergunta-lhe sempre que dispara
properties = Propriedades
recalled-times =
    { $count ->
        [0] Nunca usada
        [one] Usada uma vez
       *[other] Usada { $n } vezes
    }
stale-changed = O código que esta nota cita já não está nos seus ficheiros.
stale-gone = Um ficheiro de que esta nota trata já não existe.
missing-title = Esta memória já não existe
missing-body = O ficheiro foi movido ou eliminado.
history = Versões
history-restore = Repor a versão anterior
history-empty-title = Sem versões anteriores
history-empty-body = Cada edição feita no Memória guarda a versão que substitui.
hub-only = Mostrar só isto
hub-list = Listar tudo
