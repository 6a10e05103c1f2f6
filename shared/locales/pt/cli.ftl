cli-error = erro:
cli-indexing = A indexar
cli-duplicate = Esta nota já estava guardada.
cli-redacted = { $count ->
    [one] Foi ocultado um segredo.
   *[other] Foram ocultados { $count } segredos.
}
cli-other-project = Ficou em { $project }; o projeto atual é { $current }.
cli-similar = Semelhante: { $title } ({ $id })
cli-stdin-not-text = O texto em stdin não é UTF-8 e nada foi guardado. Converta-o primeiro.
cli-editor-failed = O editor { $editor } falhou ({ $cause }). Defina VISUAL ou EDITOR.
cli-forgotten = Apagada. Para anular: memoria restore { $id }
cli-purged = { $id } e o seu histórico foram eliminados.
cli-restored = { $id } foi reposta.
cli-no-match = Sem resultados. Tente outras palavras ou menos filtros.
cli-partial = O índice não está completo, pelo que podem faltar memórias.
cli-nothing-related = Ainda não há nada relacionado.
cli-reindexed = { $count ->
    [one] Foi indexada uma memória.
   *[other] Foram indexadas { $count } memórias.
}
cli-problem = { $path }: { $problem }
cli-moved = { $count ->
    [one] Uma nota passou para { $project }.
   *[other] { $count } notas passaram para { $project }.
}
cli-private = Os modelos só veem { $project } a partir de dentro dele.
cli-unknown-language = «{ $value }» não é pt, en, hi nem he.
cli-no-such-project = { $project } ainda não tem memórias. O nome está bem escrito?

window-running = O Memória está a correr. Prima Ctrl+C para o parar.
window-sample = Isto é um exemplo inventado. É apagado ao sair, e as suas notas ficam intactas.
window-no-browser = Não foi possível abrir um navegador. Abra o endereço acima.
window-port-taken = Não é possível usar a porta { $port }: { $reason }
