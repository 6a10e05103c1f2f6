activity-title = Agent activity
activity-subtitle = What Memória costs your agents, and what they get for it.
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
activity-recent = Latest recalls
activity-recent-hint = The last hundred recalls, from every tool and hook, as they happen.
activity-held = Held
activity-pointer = Pointer

## What it cost and did

usage-title =
    { $count ->
        [one] Today
       *[other] The last { $n } days
    }
usage-marked-since = Holds and pointers were not logged before { $date }.
usage-tokens = Tokens added
usage-tokens-how = An estimate: one token for every { $characters } characters of a reply. The list of tools is not counted.
usage-tokens-leaders = Notes most used
usage-hooks = Hooks
usage-tools = Tools
usage-held = Commands held
usage-held-how = Commands and edits that a rule held back, or asked you to confirm.
usage-held-leaders = Rules that held them
usage-holds = Held
usage-opened = Pointers opened
usage-opened-how = Notes that a hook only named, and that the agent read with get_memory within the hour.
usage-opened-leaders = Most often opened
usage-offered = Pointers offered
usage-read = Opened
usage-unread = Not opened
usage-none = None in these days
usage-by-day = The figures, day by day

## Try a prompt

try-title = Try a prompt
try-about = See what the hook would offer in a new conversation, and why. Nothing is run or logged.
try-occasion = What to try
try-prompt = Prompt
try-prompt-hint = A prompt, as you would type it
try-command = Command
try-command-hint = A command that is about to run
try-path = File
try-path-hint = The path of a file that is about to be edited
try-adding-hint = The text that the edit adds, if it matters
try-error = Error
try-error-hint = The output of a command that failed
try-project = Where to try it
try-no-project = Outside any project
try-no-folder = No folder of { $project } was found on this computer, so its hooks cannot be tried here.
try-text =
    { $count ->
        [one] What the model reads: about { $n } token
       *[other] What the model reads: about { $n } tokens
    }
try-close = Came close
try-score = Score

## Clients

clients-title = Your agents
clients-connected = Connected
clients-broken = Not connected
clients-no-call = No call in the log yet
clients-called-today = Last called today, { $time }
clients-called = Last called { $date }, { $time }
clients-unnamed = A client with no name
clients-other-home = { $client } is set up for other notes, in { $path }.
connect-title = No agent is connected
connect-body = To give your agents this memory, run this once in a terminal:
