## The frame

own-name = Português
language = Idioma
menu = Menu
details = Detalhes
view-map = Mapa
view-list = Lista
view-today = Hoje
view-review = Revisão
view-activity = Atividade
theme-system = Tema: o do sistema
theme-light = Tema: claro
theme-dark = Tema: escuro
sample = Exemplo
sample-hint = Notas inventadas, apagadas ao sair. As suas notas ficam intactas.

## Words that many views use

all = Tudo
all-projects = Todos os projetos
back = Voltar
clear = Limpar
close = Fechar
copy = Copiar
copied = Copiado
discard = Descartar
dismiss = Ignorar
edit = Editar
open = Abrir
save = Guardar
show-more = Mostrar mais
undo = Anular
title = Título
text = Texto
type = Tipo
project = Projeto
epic = Épico
task = Tarefa
period = Período
source = Origem
date = Data
cost = Custo
recalls = Usos
tags = Etiquetas
files = Ficheiros
url = Ligação
memories =
    { $count ->
        [one] { $n } memória
       *[other] { $n } memórias
    }
nothing-found = Nada encontrado para «{ $text }»

## States

lost-title = O Memória não responde
lost-body = O programa por trás desta página parou. As suas notas estão a salvo no disco. Execute «memoria» para voltar a abri-lo.
lost-banner = O Memória deixou de responder. As suas notas estão a salvo; execute «memoria» para voltar a abri-lo.
failed-title = O Memória não consegue ler as suas notas
failed-body = Esta página continua sozinha assim que isto for corrigido:
refused-title = Esta página precisa da sua chave
refused-body = Abra o endereço completo que o Memória mostrou ao arrancar. Cada arranque cria uma chave nova.
indexing-title = A ler as suas notas
indexing-body = O índice está a ser criado. As memórias aparecem aqui à medida que são lidas.
indexing-banner = O índice ainda está a ser criado, por isso faltam algumas memórias.
welcome-title = A memória dos seus agentes, à sua vista
welcome-body = Os seus agentes de programação guardam o que aprendem em ficheiros Markdown neste computador e recordam-nos quando fazem falta. Aqui vê o que eles sabem e corrige-o.
welcome-connect = Ligue os seus agentes, uma só vez, num terminal
welcome-ask = Trabalhe como sempre, ou diga ao seu agente
welcome-example = Lembra-te de que nunca fazemos deploy à sexta-feira.
welcome-demo = Para ver primeiro um exemplo
welcome-write = Escrever a primeira nota
welcome-home = As notas ficam em { $home }

## Filters, the map and the timeline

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

## Search and keys

search = Procurar
search-placeholder = Procurar memórias, projetos e tickets
search-memories = Memórias
search-newest = Mais recentes
search-projects = Projetos
search-tickets = Tarefas e épicos
search-move = Mover
keys-title = Atalhos de teclado
keys-edit = Editar a nota aberta
keys-focus = Focar esta nota
keys-views = Vistas
keys-zoom = Ampliar, reduzir, mostrar tudo
keys-save = Guardar a nota

## The panel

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

## The editor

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

## Activity

activity-title = Atividade dos agentes
activity-subtitle = As últimas cem consultas, de todas as ferramentas e hooks, em direto.
activity-today = pedidos hoje
activity-total = pedidos ao todo
activity-rate = por minuto
activity-memories = memórias usadas
occasion-start = No início
occasion-prompt = Para o seu pedido
occasion-action = Antes de um comando ou edição
occasion-subagent = Para um subagente
occasion-after = Após comando, edição ou leitura
occasion-failure = Após um comando falhado
activity-deleted = { $id }, entretanto eliminada
activity-empty-title = Ainda nada foi consultado
activity-empty-body = Quando um agente procurar na memória, ou um hook lhe oferecer uma nota, vê-lo-á aqui.

## Today

deadlines = Prazos
deadlines-none = Nenhum. Uma data como 2030-05-31 numa linha do contexto cria um.
open-items = Pendentes
open-items-none = Não há nada pendente.
ticked = Feito: { $text }
not-open = Esse item já não está pendente.
summaries = Sessões recentes
summaries-none = Os resumos que os agentes fazem das conversas aparecem aqui.
sheet-context = Contexto
sheet-context-none = A sua situação, projetos e prazos, para os seus agentes lerem.
sheet-state = Estado
sheet-state-none = Aquilo em que está a trabalhar e o que vem a seguir.
sheet-conflict = O ficheiro mudou enquanto editava e aparece abaixo. Guarde de novo para o substituir pelo seu texto.

## Review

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

## The command line

window-running = O Memória está a correr. Prima Ctrl+C para o parar.
window-sample = Isto é um exemplo inventado. É apagado ao sair, e as suas notas ficam intactas.
window-no-browser = Não foi possível abrir um navegador. Abra o endereço acima.
window-port-taken = Não é possível usar a porta { $port }: { $reason }
