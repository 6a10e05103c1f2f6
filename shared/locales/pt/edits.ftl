error-clash = { $path } mudou desde que o leu, nas linhas que seriam substituídas, e nada foi guardado. Faça a alteração no texto atual e envie-o:

    { $text }
error-clash-long = { $path } mudou desde que o leu, nas linhas que seriam substituídas, e nada foi guardado. Leia-o de novo e repita a alteração.
problem-evicted = O iCloud retirou este ficheiro do computador, pelo que não é lido. Descarregue-o e mantenha a pasta descarregada.
journal-shared = Este projeto é privado e todos os projetos podem ler { $path }, pelo que nada foi escrito. Escreva um novo ficheiro Markdown: esse fica privado.
