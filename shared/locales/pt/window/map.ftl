filters = Filtros
clear-filters = Limpar os filtros
last-days =
    { $count ->
        [one] Último dia
       *[other] Últimos { $n } dias
    }
unmatched-title = Nenhuma memória corresponde
unmatched-body = Em conjunto, estes filtros não deixam nada para mostrar.
map-description = Um mapa das memórias, agrupadas por projeto, épico e tarefa. As setas deslocam-no. A Lista mostra o mesmo numa tabela.
zoom-in = Ampliar
zoom-out = Reduzir
zoom-fit = Mostrar tudo
focus-depth = Profundidade do foco
focus-leave = Sair do modo de foco
timeline = Cronologia
timeline-hint = Arraste para escolher um período
timeline-play = Ver o mapa a crescer
timeline-stop = Parar
