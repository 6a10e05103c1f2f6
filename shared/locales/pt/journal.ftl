journal-bad-name = A definição { $key } do diário não pode ser "{ $value }". Indique um nome dentro da pasta do diário que mais nada use, em memoria.config.json ou na respetiva variável MEMORIA_.
journal-bad-retention = A definição { $key } do diário não pode ser "{ $value }". Indique um número inteiro de dias.
journal-in-private-folder = A pasta do diário é também uma pasta privada, pelo que os modelos não a podem usar. Altere MEMORIA_ROOT ou veja `memoria folders list`.
journal-ambiguous-section = "{ $name }" corresponde a várias secções e nenhuma foi alterada: { $titles }. Indique um título completo ou mude o nome de um que esteja repetido.
journal-unclosed = { $path } não foi alterado, porque um bloco de código ou um comentário <!-- por fechar engoliria outras secções. Feche-o, no texto novo ou no ficheiro.
journal-reason-too-long = O motivo tem { $size } bytes e o limite é { $limit }. Encurte-o.
journal-path-too-long = O caminho tem { $size } bytes e o limite é { $limit }.
journal-not-found = O diário não tem "{ $path }". Liste os ficheiros para ver o que tem.
journal-not-its-own = "{ $path }" não faz parte do diário: está oculto, é uma cópia em conflito ou pertence a outra fonte. Use um caminho numa das pastas do diário.
journal-protected = { $path } guarda as definições ou os registos internos do diário, e as ferramentas de ficheiros não lhe tocam. Abra-o num editor.
journal-private = { $path } contém algo privado, que não pode ser usado a partir daqui.
journal-binary = { $path } não é um ficheiro de texto.
journal-bad-file-name = "{ $path }" não pode ser o nome de um ficheiro. Não use segredos, um ponto final nem < > : " | ? *.
journal-not-a-project = { $path } faz parte do próprio diário. Indique um ficheiro ou uma pasta em { $projects }/.
journal-not-archivable = Só um ficheiro em { $tools }/ ou { $projects }/ pode ser arquivado desta forma.
folders-not-a-folder = { $path } não é uma pasta.
folders-indexed-already = { $path } já está indexada, como notas, diário ou memória automática.
folders-name-taken = Outra pasta já tem esse nome. Dê outro a { $path } com --name.
folders-unknown = "{ $path }" não é uma das pastas adicionadas. Veja `memoria folders list`.
folders-added = { $path } foi adicionada como o projeto { $name }. Os modelos passam a poder ler os seus ficheiros Markdown, e o que leem segue para o respetivo fornecedor; --private impede-o.
folders-added-private = { $path } foi adicionada como o projeto { $name }, só para a janela e a linha de comandos.
folders-found = Ficheiros Markdown encontrados: { $count }.
folders-empty = Não foi encontrado nenhum ficheiro Markdown. São lidos os ficheiros terminados em .md ou .markdown que não estejam ocultos.
folders-removed = { $path } deixou de ser uma pasta adicionada. Os ficheiros ficaram intactos.
folders-none = Ainda não foi adicionada nenhuma pasta. Adicione uma com `memoria folders add DIR`.
folders-private = privada
folders-missing = em falta
auto-memory-choose = O Claude Code não tem memórias deste projeto, mas tem de: { $projects }. Indique um como projeto em memoria_procurar, ou defina CLAUDE_MEMORY_DIR.
auto-memory-miss = { $miss } { $choice }
auto-memory-kind = "{ $value }" não é um tipo de memória automática. Use user, feedback, project ou reference.
line-changed = Essa linha mudou desde que foi mostrada. Veja-a de novo.
starter-context =
    # A minha situação atual
    ## ⏰ PRAZOS
    _Um por linha, com a data como AAAA-MM-DD._
    ## 📋 TRABALHO EM CURSO
    ## 🎯 PROJETOS
    ## 🏠 PESSOAL
    ## ⚙️ TÉCNICO
starter-state =
    # Estado atual
    ## Foco
    ## Feito
    ## Próximos passos
    ## Bloqueio
    ## Questões em aberto
