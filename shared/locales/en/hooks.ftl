trigger-command = "{ $value }" cannot be in comandos. Start with the name of a program, and leave out wildcards and placeholders, as in: git push --force
trigger-path = "{ $value }" cannot be in caminhos: it matches every file, or is not a valid pattern. Name a folder or a kind of file, as in: migrations/*.sql
brief-empty = There is nothing to brief here yet. Pin a note, or save a rule that has no trigger.
supersedes-circle = { $id } is this note, or supersedes it, so it cannot be in substitui. To go back to an older note, retire the newer one and clear its substitui.
notice-recalled = Memória recalled: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-held = Memória held this back: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-asked = Memória asks you to confirm: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-briefed = Memória gave a briefing. Memories in it: { $count }
notice-failed = Memória's hooks cannot work, so no rule is being checked: { $cause }
notice-slow = Memória ran out of time, so its rules were not checked. Try memoria selftest.
notice-fault = Memória: { $fault }
explain-says = The hook would say:
explain-holds = The hook would hold this back, and say:
explain-asks = The hook would ask you, and say:
explain-silent = The hook would say nothing.
explain-offered = Offered
explain-pointer = Offered as a pointer
explain-weak = Left out: too little matches. The best memory needs a score of { $threshold }
explain-no-space = Left out: better matches filled the answer
explain-retired = Left out: it is retired
explain-superseded = Left out: a newer note supersedes it
explain-other-project = Left out: it belongs to the project { $project }
explain-other-source = Left out: the journal and added folders are found only by a search
explain-no-match = Left out: it has similar words, but no trigger or quotation of it matches
trigger-pattern = "{ $value }" cannot be in padroes: it is in nearly every text. Give a phrase of three characters or more, as in: console.log(
trigger-masked = "{ $value }" cannot be a trigger: it looks like a secret, and once masked it would never match. Leave the secret part out.
annotation-field = { $id } is read-only, so { $field } cannot be changed. These can: tipo, sinonimos, ficheiros, comandos, caminhos, padroes, fixada and retirada.

setup-found = { $count ->
    [0] Memória found no memories yet.
    [one] Memória found one memory.
   *[other] Memória found { $count } memories.
}
setup-adopt = To turn a project's memories and instructions into rules, run Memória's "adopt" prompt in it (in Claude Code: /mcp__memoria__adopt).
