view-conversations = Conversas
conversations-count =
    { $count ->
        [one] { $n } conversa
       *[other] { $n } conversas
    }
conversations-best =
    { $count ->
        [one] { $n } melhor resultado
       *[other] { $n } melhores resultados
    }
conversations-find = Procurar no que foi dito ou executado
conversations-project = Conversas de
conversations-none-here = Este projeto não tem conversas. Escolha outro, ou todos os projetos.
conversations-none-title = Ainda não há conversas
conversations-none-body = A Memória lê as transcrições que o Claude Code, o Codex e o Gemini CLI guardam neste computador, e não encontrou nenhuma. Fale com um deles, e a conversa aparece aqui.
conversations-off-title = As conversas estão desligadas
conversations-off-body = A Memória não está a ler as suas transcrições. Se ligar isto, pode procurar em todas, e um modelo pode procurar nas do seu próprio projeto e cliente.
conversations-turn-on = Ligar
conversations-reading-title = A ler as suas conversas
conversations-reading-body = Aparecem aqui à medida que são lidas, a começar pelas mais recentes.
conversations-choose-title = O registo por trás das suas notas
conversations-choose-body = Escolha uma conversa para a ler ou retomar. Selecione uma passagem para a guardar como nota.
conversations-missing-title = Esta conversa já não existe
conversations-missing-body = O cliente apagou a transcrição, ela foi esquecida, ou decorreu noutro computador.
conversations-transcript = Transcrição
conversations-you = Você
conversations-notes = Notas guardadas aqui
conversations-resume = Retomar
conversations-copy-resume = Copiar o comando que a retoma
conversations-no-folder = Execute isto na pasta do projeto. A pasta da conversa já não existe, ou não é seguro colar o seu nome.
conversations-commands =
    { $count ->
        [one] { $n } comando
       *[other] { $n } comandos
    }
conversations-edits =
    { $count ->
        [one] { $n } ficheiro editado
       *[other] { $n } ficheiros editados
    }
conversations-errors =
    { $count ->
        [one] { $n } erro
       *[other] { $n } erros
    }
conversations-command = Comando
conversations-edit = Editado
conversations-error = Erro
conversations-note-turn = Criar uma nota com isto
conversations-note-selection = Criar uma nota com a seleção
conversations-source = De { $id }
conversations-forget = Esquecer esta conversa
conversations-forget-question = Ocultar esta conversa da Memória para sempre? O cliente mantém a transcrição, e as notas guardadas nela ficam.
conversations-forget-confirm = Esquecer
conversations-keep = Manter
conversations-forget-done = A conversa foi esquecida
