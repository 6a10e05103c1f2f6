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
