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
concern-stale = O código mudou
concern-stale-why = Um ficheiro ou uma linha de que estas notas dependem desapareceu.
concern-duplicate = Quase repetidas
concern-duplicate-why = Juntar acrescenta a nota antiga à nova, que a substitui.
concern-dangling = Ligações partidas
concern-dangling-why = Apontam para uma nota que não existe.
concern-unreadable = Ficheiros que não se leem por inteiro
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
undone = Anulado. { $what }
done-pin = Fixada: { $what }
done-unpin = Desafixada: { $what }
done-retire = Retirou: { $what }
done-unretire = Reposta: { $what }
done-confirm = Confirmou: { $what }
done-merge = Juntou: { $what }
done-unlink = Ligação tirada de: { $what }
done-move = Moveu para { $project }: { $what }
done-keep = Conflito resolvido: { $what }
done-dismiss = Ignorou: { $what }
names-and-more = { $names } e mais { $n }
review-failed =
    { $count ->
        [one] { $n } falhou. A linha diz porquê.
       *[other] { $n } falharam. As linhas dizem porquê.
    }
concern-clash = Conflitos de sincronização
concern-clash-why = Duas máquinas mudaram as mesmas linhas. O que não ficar vai para as versões.
side-original = A versão em uso
side-copy = A cópia em conflito
side-first = O primeiro lado do git
side-second = O segundo lado do git
keep-side = Ficar com esta
keep-both = Ficar com as duas
sides-both = Um só ficheiro, com as linhas marcadas das duas versões.
sides-header = Dão dois valores ao mesmo campo do cabeçalho, por isso só pode ficar uma.
sides-same = As duas dizem o mesmo.
concern-untrusted = Notas da equipa à espera da sua confiança
concern-untrusted-why = Os agentes podem procurá-las, mas as suas regras ainda não valem.
trust-read = 1. Leia-as
trust-run = 2. Num terminal seu, vá a esta pasta e execute o comando
trust-copy = Copiar o comando
trust-covers = A confiança abrange também as notas que receber depois.
merge-preview = Juntar…
merge-result = Depois de juntar
merge-cancel = Cancelar
merge-gains = Da nota antiga:
merge-outdated = O aviso mantém-se, porque isto já não está no código:
deleted-notes = Notas eliminadas
deleted-notes-why = Os agentes não as veem. Ficam guardadas até as apagar de vez.
deleted-restore = Recuperar
