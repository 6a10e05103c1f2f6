welcome-title = Your agents’ memory, where you can see it
welcome-body = Your coding agents save what they learn as Markdown files on this computer, and recall them when they matter. Here you see what they know, and put it right.
welcome-connect = Connect your agents, once, from a terminal
welcome-ask = Work as usual, or tell your agent
welcome-example = Remember that we never deploy on a Friday.
welcome-demo = To look round a sample first
welcome-write = Write the first note yourself
welcome-home = Notes are kept in { $home }
