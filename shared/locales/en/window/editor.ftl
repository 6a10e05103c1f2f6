new-note = New note
edit-note = Edit note
annotate-title = Annotate a read-only memory
annotate-body = The original file is not changed. What you set here is kept in a file of its own, in Memória’s folder.
annotate-original = The original
annotate-rule-hint = Choose “Do” or “Don’t” to make it a rule, with triggers.
draft-resumed = Unsaved draft
drafts = Unsaved drafts
draft-unkept = This draft would be lost if you closed the window. { $reason }
draft-stranded = This note has been moved or deleted since you began to edit it.
save-as-new = Save as a new note
text-placeholder = What happened, and what to do next time. Markdown works; type [[ to link a note.
list-placeholder = Separated by commas
epic-inherited = { $epic }, from its task
files-placeholder = One a line
more-fields = More fields
synonyms = Other search words
cost-usd = Cost in USD
commands = Commands, one a line
commands-placeholder = git push --force
paths = Paths, one a line
paths-placeholder = migrations/**
patterns = Phrases, one a line
patterns-placeholder = DROP TABLE
confirm = Ask me each time it is triggered
trial = Try a command, a path or a phrase
trial-file = Added to the file
trial-fires = Fires, on { $trigger }
trial-silent = Does not fire
suggestions = Suggestions
preview = Preview
preview-empty = The note appears here as you write it.
similar = Similar notes
saved = Saved
saved-already = This note was there already
saved-nothing = Nothing was changed
saved-redacted =
    { $count ->
        [one] Saved, with a secret masked
       *[other] Saved, with { $n } secrets masked
    }
conflict = The file changed while you were editing, so nothing was saved. Saving now keeps the marked side of each field; the other stays in the history.
conflict-theirs = On disk now
conflict-mine = Your version
conflict-give-way = Discard mine
conflict-resume = Keep editing
conflict-overwrite = Save mine
sheet-conflict = The file changed while you were editing; it is shown below. Save again to replace it with your text.
