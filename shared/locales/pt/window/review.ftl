review-subtitle = O que precisa de uma pessoa, para que a memória dos seus agentes continue certa.
review-empty-title = Tudo em ordem
review-empty-body = Nada precisa da sua atenção.
review-loading-title = A verificar
review-loading-body = A comparar as notas com o código, com as ligações e entre si.
review-choose-all = Escolher tudo
review-chosen =
    { $count ->
        [one] { $n } escolhido
       *[other] { $n } escolhidos
    }
review-done =
    { $count ->
        [one] Feito
       *[other] { $n } resolvidos
    }
concern-stale = O código mudou
concern-stale-why = Um ficheiro ou uma linha de que estas notas dependem desapareceu.
concern-duplicate = Quase repetidas
concern-duplicate-why = Juntar acrescenta a nota antiga à nova, que a substitui.
concern-dangling = Ligações partidas
concern-dangling-why = Apontam para uma nota que não existe.
concern-unreadable = Ficheiros ilegíveis e conflitos de sincronização
concern-unreadable-why = Os agentes veem-nos só em parte, ou não os veem.
concern-inbox = Caixa de entrada
concern-inbox-why = Guardadas sem projeto, por isso os hooks nunca as oferecem.
concern-unused = Antigas e nunca usadas
concern-unused-why = Com mais de três meses e sem nenhum uso no registo de atividade.
concern-unanswered = Procuras sem resultado
concern-unanswered-why = Um agente quis saber e nenhuma nota lhe respondeu.
fix-confirm = Continua certa
fix-merge = Juntar
fix-destination = Escolher um projeto
fix-move = Mover
fix-unlink = Tirar a ligação
fix-write = Escrevê-la
