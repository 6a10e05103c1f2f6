error-clash = { $path } has changed since you read it, in the lines that this would replace, so nothing was saved. Make your change to its current text, and send that:

    { $text }
error-clash-long = { $path } has changed since you read it, in the lines that this would replace, so nothing was saved. Read it again, and repeat the change.
problem-evicted = iCloud has taken this file off this computer, so it is not read. Download it, and choose Keep Downloaded for its folder.
journal-shared = This project is private, and every project can read { $path }, so nothing was written. Write a new Markdown file: that stays private.
