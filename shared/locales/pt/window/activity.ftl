activity-title = Atividade dos agentes
activity-subtitle = O que a Memória custa aos seus agentes, e o que eles ganham com isso.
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
activity-recent = Últimas consultas
activity-recent-hint = As últimas cem consultas, de todas as ferramentas e hooks, em direto.
activity-held = Reteve
activity-pointer = Referência

## What it cost and did

usage-title =
    { $count ->
        [one] Hoje
       *[other] Os últimos { $n } dias
    }
usage-marked-since = Antes de { $date } não se registavam retenções nem referências.
usage-tokens = Tokens acrescentados
usage-tokens-how = Estimativa: um token por cada { $characters } caracteres de resposta. A lista de ferramentas não conta.
usage-tokens-leaders = Notas mais usadas
usage-hooks = Hooks
usage-tools = Ferramentas
usage-held = Comandos retidos
usage-held-how = Comandos e edições que uma regra reteve, ou que lhe pediu para confirmar.
usage-held-leaders = Regras que os retiveram
usage-holds = Retidos
usage-opened = Referências abertas
usage-opened-how = Notas que um hook apenas indicou, e que o agente leu com get_memory na hora seguinte.
usage-opened-leaders = Mais vezes abertas
usage-offered = Referências oferecidas
usage-read = Abertas
usage-unread = Por abrir
usage-none = Nenhuma nestes dias
usage-by-day = Os números, dia a dia

## Try a prompt

try-title = Experimentar um pedido
try-about = Veja o que o hook ofereceria numa conversa nova, e porquê. Nada é executado nem registado.
try-occasion = O que experimentar
try-prompt = Pedido
try-prompt-hint = Um pedido, tal como o escreveria
try-command = Comando
try-command-hint = Um comando prestes a ser executado
try-path = Ficheiro
try-path-hint = O caminho de um ficheiro prestes a ser editado
try-adding-hint = O texto que a edição acrescenta, se importar
try-error = Erro
try-error-hint = O resultado de um comando que falhou
try-project = Onde experimentar
try-no-project = Fora de qualquer projeto
try-no-folder = Não se encontrou nenhuma pasta de { $project } neste computador, por isso os seus hooks não se podem experimentar aqui.
try-text =
    { $count ->
        [one] O que o modelo lê: cerca de { $n } token
       *[other] O que o modelo lê: cerca de { $n } tokens
    }
try-close = Ficaram perto
try-score = Pontuação

## Clients

clients-title = Os seus agentes
clients-connected = Ligado
clients-broken = Não ligado
clients-no-call = Ainda sem pedidos no registo
clients-called-today = Último pedido hoje, { $time }
clients-called = Último pedido a { $date }, { $time }
clients-unnamed = Um cliente sem nome
clients-other-home = { $client } está configurado para outras notas, em { $path }.
connect-title = Nenhum agente ligado
connect-body = Para dar esta memória aos seus agentes, execute uma vez num terminal:
