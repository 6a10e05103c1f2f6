trigger-command = «{ $value }» não pode estar em comandos. Comece pelo nome de um programa, como em: git push --force
trigger-path = «{ $value }» não pode estar em caminhos: abrange todos os ficheiros ou não é um padrão válido. Indique uma pasta ou um tipo de ficheiro, como em: migrations/*.sql
brief-empty = Ainda não há nada para o resumo inicial. Fixe uma nota ou guarde uma regra sem gatilho.
supersedes-circle = { $id } é esta nota, ou substitui-a, e por isso não pode estar em substitui. Para voltar a uma nota mais antiga, retire a mais recente e esvazie o campo substitui dela.
