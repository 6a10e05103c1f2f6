trigger-command = "{ $value }" cannot be in comandos. Start with the name of a program, as in: git push --force
trigger-path = "{ $value }" cannot be in caminhos: it matches every file, or is not a valid pattern. Name a folder or a kind of file, as in: migrations/*.sql
brief-empty = There is nothing to brief here yet. Pin a note, or save a rule that has no trigger.
supersedes-circle = { $id } is this note, or supersedes it, so it cannot be in substitui. To go back to an older note, retire the newer one and clear its substitui.
