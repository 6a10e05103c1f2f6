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
