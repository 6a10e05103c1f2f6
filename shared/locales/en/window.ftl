## The frame

own-name = English
language = Language
menu = Menu
details = Details
view-map = Map
view-list = List
view-today = Today
view-review = Review
view-activity = Activity
theme-system = Theme: as the system
theme-light = Theme: light
theme-dark = Theme: dark
sample = Sample
sample-hint = A made-up store, deleted when you quit. Your own notes are not touched.

## Words that many views use

all = All
all-projects = All projects
back = Back
clear = Clear
close = Close
copy = Copy
copied = Copied
discard = Discard
dismiss = Dismiss
edit = Edit
open = Open
save = Save
show-more = Show more
undo = Undo
title = Title
text = Text
type = Type
project = Project
epic = Epic
task = Task
period = Period
source = Source
date = Date
cost = Cost
recalls = Recalls
tags = Tags
files = Files
url = Link
memories =
    { $count ->
        [one] { $n } memory
       *[other] { $n } memories
    }
nothing-found = Nothing found for “{ $text }”

## States

lost-title = Memória is not answering
lost-body = The program behind this page has stopped. Your notes are safe on disk. Run “memoria” to open it again.
lost-banner = Memória has stopped answering. Your notes are safe; run “memoria” to open it again.
failed-title = Memória cannot read your notes
failed-body = This page carries on by itself once this is put right:
refused-title = This page needs its key
refused-body = Open the whole address that Memória printed when it started. Each start makes a new key.
indexing-title = Reading your notes
indexing-body = The index is being built. Memories will appear here as they are read.
indexing-banner = The index is still being built, so some memories are missing.
welcome-title = Your agents’ memory, where you can see it
welcome-body = Your coding agents save what they learn as Markdown files on this computer, and recall them when they matter. Here you see what they know, and put it right.
welcome-connect = Connect your agents, once, from a terminal
welcome-ask = Work as usual, or tell your agent
welcome-example = Remember that we never deploy on a Friday.
welcome-demo = To look round a sample first
welcome-write = Write the first note yourself
welcome-home = Notes are kept in { $home }

## Filters, the map and the timeline

filters = Filters
clear-filters = Clear the filters
last-days =
    { $count ->
        [one] The last day
       *[other] Last { $n } days
    }
unmatched-title = No memory matches
unmatched-body = Together, these filters leave nothing to show.
map-description = A map of the memories, gathered by project, epic and task. The arrow keys move it. The List view shows the same as a table.
zoom-in = Zoom in
zoom-out = Zoom out
zoom-fit = Show everything
focus-depth = Focus depth
focus-leave = Leave focus mode
timeline = Timeline
timeline-hint = Drag to choose a period
timeline-play = Watch the map grow
timeline-stop = Stop

## Search and keys

search = Search
search-placeholder = Search memories, projects and tickets
search-memories = Memories
search-newest = Newest
search-projects = Projects
search-tickets = Tasks and epics
search-move = Move
keys-title = Keyboard shortcuts
keys-edit = Edit the open note
keys-focus = Focus on this note
keys-views = Views
keys-zoom = Zoom in, zoom out, show everything
keys-save = Save the note

## The panel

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

## The editor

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

## Activity

activity-title = Agent activity
activity-subtitle = The last hundred recalls, from every tool and hook, as they happen.
activity-today = calls today
activity-total = calls in all
activity-rate = calls a minute
activity-memories = memories used
occasion-start = At the start
occasion-prompt = For your prompt
occasion-action = Before a command or edit
occasion-subagent = For a subagent
occasion-after = After a command, edit or read
occasion-failure = After a failed command
activity-deleted = { $id }, since deleted
activity-empty-title = Nothing recalled yet
activity-empty-body = When an agent searches its memory, or a hook offers it a note, you will see it here.

## Today

deadlines = Deadlines
deadlines-none = None. A date such as 2030-05-31 on a line of the context makes one.
open-items = Open items
open-items-none = Nothing is left open.
ticked = Done: { $text }
not-open = That item is no longer open.
summaries = Recent sessions
summaries-none = Your agents’ summaries of your conversations will appear here.
sheet-context = Context
sheet-context-none = Your situation, projects and deadlines, for your agents to read.
sheet-state = State
sheet-state-none = What you are working on, and what comes next.
sheet-conflict = The file changed while you were editing; it is shown below. Save again to replace it with your text.

## Review

review-subtitle = What needs a person, so that your agents’ memory stays true.
review-empty-title = All in order
review-empty-body = Nothing needs your attention.
review-loading-title = Looking things over
review-loading-body = Checking notes against their code, their links and each other.
review-choose-all = Choose all
review-chosen =
    { $count ->
        [one] { $n } chosen
       *[other] { $n } chosen
    }
review-done =
    { $count ->
        [one] Done
       *[other] { $n } done
    }
concern-stale = The code has changed
concern-stale-why = A file or a line that these notes rely on is gone.
concern-duplicate = Near-duplicates
concern-duplicate-why = Merging adds the older note to the newer, which supersedes it.
concern-dangling = Dangling links
concern-dangling-why = They point to a note that does not exist.
concern-unreadable = Unreadable files and sync conflicts
concern-unreadable-why = Agents see these in part, or not at all.
concern-inbox = Inbox
concern-inbox-why = Saved with no project, so hooks never offer them.
concern-unused = Old and never recalled
concern-unused-why = Over three months old, with no recall in the activity log.
concern-unanswered = Searches that found nothing
concern-unanswered-why = An agent wanted to know, and no note could tell it.
fix-confirm = Still true
fix-merge = Merge
fix-destination = Choose a project
fix-move = Move
fix-unlink = Unlink
fix-write = Write it

## The command line

window-running = Memória is running. Press Ctrl+C to stop it.
window-sample = This is a made-up sample. It is deleted when you quit, and your own notes are not touched.
window-no-browser = No browser could be opened. Open the address above yourself.
window-port-taken = Cannot listen on port { $port }: { $reason }
