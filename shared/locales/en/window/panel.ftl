pin = Pin to the briefing
unpin = Unpin
retire = Retire
unretire = Bring back
delete = Delete
share = Share with the team
shared = Moved to the repository. Commit it to pass it on. Hooks use it once you have run memoria team trust there.
deleted = Deleted “{ $title }”
restored = Restored
copy-to-note = Copy into a note
copy-path = Copy the path
read-only = Read-only
annotate = Annotate
annotated = Annotated in Memória; the original file is unchanged.
annotation-project = The annotation applies in the project { $project }.
annotation-everywhere = The annotation applies in every project.
related = Related
triggers = Triggers
superseded-by = Superseded by
predecessors = Supersedes
named-links = Links
link-dangles = not found
trigger-is-command = command
trigger-is-path = path
trigger-is-phrase = phrase
asks-first = Asks you each time it is triggered
properties = Properties
recalled-times =
    { $count ->
        [0] Never recalled
        [one] Recalled once
       *[other] Recalled { $n } times
    }
stale-changed = Code that this note quotes is no longer in its files.
stale-gone = A file that this note is about no longer exists.
missing-title = This memory is gone
missing-body = Its file was moved or deleted.
history = History
history-restore = Restore the version before
history-empty-title = No earlier versions
history-empty-body = Each edit made through Memória keeps the version that it replaces.
hub-only = Show only this
hub-list = List all
