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
concern-stale = The code has changed
concern-stale-why = A file or a line that these notes rely on is gone.
concern-duplicate = Near-duplicates
concern-duplicate-why = Merging adds the older note to the newer, which supersedes it.
concern-dangling = Dangling links
concern-dangling-why = They point to a note that does not exist.
concern-unreadable = Files that cannot be read in full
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
undone = Undone. { $what }
done-pin = Pinned: { $what }
done-unpin = Unpinned: { $what }
done-retire = Retired: { $what }
done-unretire = Brought back: { $what }
done-confirm = Confirmed: { $what }
done-merge = Merged: { $what }
done-unlink = Link removed from: { $what }
done-move = Moved to { $project }: { $what }
done-keep = Clash settled: { $what }
done-dismiss = Dismissed: { $what }
names-and-more = { $names } and { $n } more
review-failed =
    { $count ->
        [one] { $n } could not be done. Its row says why.
       *[other] { $n } could not be done. Their rows say why.
    }
concern-clash = Sync clashes
concern-clash-why = Two machines changed the same lines. What you do not keep stays in the history.
side-original = The version in use
side-copy = The conflict copy
side-first = Git’s first side
side-second = Git’s second side
keep-side = Keep this one
keep-both = Keep both
sides-both = One file, with the marked lines of both versions.
sides-header = They give one header field two values, so only one version can be kept.
sides-same = Both say the same.
concern-untrusted = Team notes that wait for your trust
concern-untrusted-why = Agents can search them, but their rules do not hold yet.
trust-read = 1. Read them
trust-run = 2. In a terminal of your own, go to this folder and run the command
trust-copy = Copy the command
trust-covers = Trust also covers the notes that you pull later.
merge-preview = Merge…
merge-result = After the merge
merge-cancel = Cancel
merge-gains = From the older note:
merge-outdated = The warning stays, since this is no longer in the code:
deleted-notes = Deleted notes
deleted-notes-why = Agents do not see them. They are kept until you purge them.
deleted-restore = Restore
