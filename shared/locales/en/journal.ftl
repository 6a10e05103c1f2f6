journal-bad-name = The journal's setting { $key } cannot be "{ $value }". Give a name inside the journal's folder that nothing else there uses, in memoria.config.json or its MEMORIA_ variable.
journal-bad-retention = The journal's setting { $key } cannot be "{ $value }". Give a whole number of days.
journal-in-private-folder = The journal's folder is also a private folder, so models cannot use it. Change MEMORIA_ROOT, or see `memoria folders list`.
journal-ambiguous-section = "{ $name }" fits several sections, and none was changed: { $titles }. Give a whole heading, or rename one that stands twice.
journal-unclosed = { $path } was not changed, since a code fence or a <!-- comment that is not closed would swallow other sections. Close it, in the new text or in the file.
journal-reason-too-long = The reason has { $size } bytes, and the limit is { $limit }. Shorten it.
journal-path-too-long = The path has { $size } bytes, and the limit is { $limit }.
journal-not-found = The journal has no "{ $path }". List its files to see what it has.
journal-not-its-own = "{ $path }" is not part of the journal: it is hidden, a conflict copy, or another source's. Use a path in one of the journal's folders.
journal-protected = { $path } holds the journal's settings or bookkeeping, and the file tools leave it alone. Open it in an editor.
journal-private = { $path } holds something private, which cannot be used from here.
journal-binary = { $path } is not a text file.
journal-bad-file-name = "{ $path }" cannot name a file. Leave out secrets, a final dot, and < > : " | ? *.
journal-not-a-project = { $path } is a part of the journal itself. Name a file or folder in { $projects }/.
journal-not-archivable = Only a file in { $tools }/ or { $projects }/ can be archived this way.
folders-not-a-folder = { $path } is not a folder.
folders-indexed-already = { $path } is indexed already, as notes, journal or auto-memory.
folders-name-taken = Another folder has that name. Give { $path } its own with --name.
folders-unknown = "{ $path }" is not one of the added folders. See `memoria folders list`.
folders-added = Added { $path } as the project { $name }. Models can now read its Markdown files, and what they read goes to their provider; --private prevents that.
folders-added-private = Added { $path } as the project { $name }, for the window and the command line only.
folders-found = Markdown files found: { $count }.
folders-empty = No Markdown file was found in it. Files that end in .md or .markdown are read, unless they are hidden.
folders-removed = { $path } is no longer an added folder. Its files were not touched.
folders-none = No folder has been added. Add one with `memoria folders add DIR`.
folders-private = private
folders-missing = missing
auto-memory-choose = Claude Code has no memories of this project, but has some of: { $projects }. Name one as projeto in memoria_procurar, or set CLAUDE_MEMORY_DIR.
auto-memory-miss = { $miss } { $choice }
auto-memory-kind = "{ $value }" is not a type of auto-memory. Use user, feedback, project or reference.
line-changed = That line has changed since it was shown. Look at it again.
starter-context =
    # My Current Situation
    ## ⏰ DEADLINES
    _One a line, with its date as YYYY-MM-DD._
    ## 📋 ACTIVE WORK
    ## 🎯 PROJECTS
    ## 🏠 PERSONAL
    ## ⚙️ TECHNICAL
starter-state =
    # Current State
    ## Focus
    ## Done
    ## Next steps
    ## Blocker
    ## Open questions
