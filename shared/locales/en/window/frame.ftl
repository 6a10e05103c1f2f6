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
