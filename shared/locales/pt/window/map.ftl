filters = Filtros
clear-filters = Limpar os filtros
last-days =
    { $count ->
        [one] Último dia
       *[other] Últimos { $n } dias
    }
unmatched-title = Nenhuma memória corresponde
unmatched-body = Em conjunto, estes filtros não deixam nada para mostrar.
map-description = Um mapa das memórias, agrupadas por projeto, ticket, pasta e tema. As setas deslocam-no. A Lista mostra o mesmo numa tabela.
zoom-in = Ampliar
zoom-out = Reduzir
zoom-fit = Mostrar tudo
focus-depth = Profundidade do foco
focus-leave = Sair do modo de foco
timeline = Cronologia
timeline-hint = Arraste para escolher um período
timeline-play = Ver o mapa a crescer
timeline-stop = Parar
topic = Tema
topic-gone = Este tema já não está no mapa.
topic-by-folder = Estão na mesma pasta.
topic-by-words = Partilham uma etiqueta ou uma palavra, ou ligam às que a partilham.
topic-by-type = São do mesmo tipo e não cabem em nenhum tema.
topic-by-order = São vizinhas numa lista demasiado longa para um só grupo.
topic-by-nothing = Não cabem em nenhuma pasta nem tema.
group-rest = Outras
group-user = Sobre si
group-feedback = Outro feedback
group-project = Notas do projeto
group-reference = Referências
group-session = Sessões
group-log = Registos
