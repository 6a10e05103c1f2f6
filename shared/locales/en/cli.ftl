cli-error = error:
cli-indexing = Indexing
cli-duplicate = This note was saved already.
cli-redacted = { $count ->
    [one] One secret was redacted.
   *[other] { $count } secrets were redacted.
}
cli-other-project = It is in { $project }; the current project is { $current }.
cli-similar = Similar: { $title } ({ $id })
cli-stdin-not-text = The text on stdin is not UTF-8, and nothing was saved. Convert it first.
cli-editor-failed = The editor { $editor } failed ({ $cause }). Set VISUAL or EDITOR.
cli-forgotten = Deleted. To undo: memoria restore { $id }
cli-purged = Erased { $id } and its history.
cli-restored = Restored { $id }.
cli-no-match = No match. Try other words, or fewer filters.
cli-partial = The index is not complete, so some memories may be missing.
cli-nothing-related = Nothing is related to it yet.
cli-reindexed = { $count ->
    [one] Indexed one memory.
   *[other] Indexed { $count } memories.
}
cli-problem = { $path }: { $problem }
cli-moved = { $count ->
    [one] Moved one note to { $project }.
   *[other] Moved { $count } notes to { $project }.
}
cli-private = Models see { $project } only from inside it.
cli-unknown-language = "{ $value }" is not one of pt, en, hi and he.
cli-no-such-project = { $project } has no memories yet. Is that how it is spelled?

window-running = Memória is running. Press Ctrl+C to stop it.
window-sample = This is a made-up sample. It is deleted when you quit, and your own notes are not touched.
window-no-browser = No browser could be opened. Open the address above yourself.
window-port-taken = Cannot listen on port { $port }: { $reason }
