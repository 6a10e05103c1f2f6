filters = Filters
clear-filters = Clear the filters
last-days =
    { $count ->
        [one] The last day
       *[other] Last { $n } days
    }
unmatched-title = No memory matches
unmatched-body = Together, these filters leave nothing to show.
map-description = A map of the memories, gathered by project, ticket, folder and topic. The arrow keys move it. The List view shows the same as a table.
zoom-in = Zoom in
zoom-out = Zoom out
zoom-fit = Show everything
focus-depth = Focus depth
focus-leave = Leave focus mode
timeline = Timeline
timeline-hint = Drag to choose a period
timeline-play = Watch the map grow
timeline-stop = Stop
topic = Topic
topic-gone = This topic is no longer on the map.
topic-by-folder = They lie in one folder.
topic-by-words = They share a tag or a word, or link to those that do.
topic-by-type = They have one type, and fit no topic.
topic-by-order = They are neighbours in a list that was too long for one hub.
topic-by-nothing = They fit no folder or topic.
group-rest = Other
group-user = About you
group-feedback = Other feedback
group-project = Project notes
group-reference = References
group-session = Sessions
group-log = Logs
