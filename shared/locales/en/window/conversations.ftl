view-conversations = Conversations
conversations-count =
    { $count ->
        [one] { $n } conversation
       *[other] { $n } conversations
    }
conversations-best =
    { $count ->
        [one] { $n } best match
       *[other] { $n } best matches
    }
conversations-find = Search what was said or run
conversations-project = Conversations of
conversations-none-here = This project has no conversations. Choose another, or all projects.
conversations-none-title = No conversations yet
conversations-none-body = Memória reads the transcripts that Claude Code, Codex and Gemini CLI keep on this computer, and found none. Talk to one of them, and the conversation will appear here.
conversations-off-title = Conversations are off
conversations-off-body = Memória is not reading your transcripts. If you turn this on, you can search them all, and a model can search those of its own project and client.
conversations-turn-on = Turn on
conversations-reading-title = Reading your conversations
conversations-reading-body = They will appear here as they are read, newest first.
conversations-choose-title = The record behind your notes
conversations-choose-body = Choose a conversation to read or resume it. Select a passage to keep it as a note.
conversations-missing-title = This conversation is gone
conversations-missing-body = Its client has deleted the transcript, it was forgotten, or it was held on another computer.
conversations-transcript = Transcript
conversations-you = You
conversations-notes = Notes saved here
conversations-resume = Resume
conversations-copy-resume = Copy the command that resumes it
conversations-no-folder = Run this in the project’s folder. The conversation’s own folder is gone, or its name is not safe to paste.
conversations-commands =
    { $count ->
        [one] { $n } command
       *[other] { $n } commands
    }
conversations-edits =
    { $count ->
        [one] { $n } file edited
       *[other] { $n } files edited
    }
conversations-errors =
    { $count ->
        [one] { $n } error
       *[other] { $n } errors
    }
conversations-command = Command
conversations-edit = Edited
conversations-error = Error
conversations-note-turn = Make a note of this
conversations-note-selection = Make a note of the selection
conversations-source = From { $id }
conversations-forget = Forget this conversation
conversations-forget-question = Hide this conversation from Memória for good? Its client keeps the transcript, and the notes saved in it stay.
conversations-forget-confirm = Forget
conversations-keep = Keep
conversations-forget-done = The conversation is forgotten
