trigger-command = «{ $value }» não pode estar em comandos. Comece pelo nome de um programa, sem caracteres universais nem marcadores, como em: git push --force
trigger-path = «{ $value }» não pode estar em caminhos: abrange todos os ficheiros ou não é um padrão válido. Indique uma pasta ou um tipo de ficheiro, como em: migrations/*.sql
brief-empty = Ainda não há nada para o resumo inicial. Fixe uma nota ou guarde uma regra sem gatilho.
supersedes-circle = { $id } é esta nota, ou substitui-a, e por isso não pode estar em substitui. Para voltar a uma nota mais antiga, retire a mais recente e esvazie o campo substitui dela.
notice-recalled = O Memória recordou: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-held = O Memória reteve esta ação: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-asked = O Memória pede a sua confirmação: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-briefed = O Memória deu um resumo inicial. Memórias incluídas: { $count }
notice-failed = Os hooks do Memória não conseguem funcionar, pelo que nenhuma regra está a ser verificada: { $cause }
notice-slow = O Memória esgotou o tempo, pelo que as regras não foram verificadas. Experimente memoria selftest.
notice-fault = Memória: { $fault }
explain-says = O hook diria:
explain-holds = O hook reteria esta ação e diria:
explain-asks = O hook pediria a sua confirmação e diria:
explain-silent = O hook não diria nada.
explain-offered = Oferecida
explain-pointer = Oferecida como referência
explain-weak = Excluída: coincide pouco. A melhor memória precisa de uma pontuação de { $threshold }
explain-no-space = Excluída: outras melhores preencheram a resposta
explain-retired = Excluída: está retirada
explain-superseded = Excluída: uma nota mais recente substitui-a
explain-other-project = Excluída: pertence ao projeto { $project }
explain-other-source = Excluída: o diário e as pastas adicionadas só se encontram por pesquisa
explain-no-match = Excluída: tem palavras parecidas, mas nenhum dos seus gatilhos ou citações coincide
trigger-pattern = «{ $value }» não pode estar em padroes: aparece em quase todos os textos. Indique uma expressão de três ou mais caracteres, como: console.log(
trigger-masked = «{ $value }» não pode ser um gatilho: parece um segredo e, depois de ocultado, nunca coincidiria. Retire a parte secreta.
annotation-field = { $id } é só de leitura, pelo que { $field } não pode ser alterado. Podem sê-lo: tipo, sinonimos, ficheiros, comandos, caminhos, padroes, fixada e retirada.

setup-found = { $count ->
    [0] O Memória ainda não encontrou memórias.
    [one] O Memória encontrou uma memória.
   *[other] O Memória encontrou { $count } memórias.
}
setup-adopt = Para transformar as memórias e as instruções de um projeto em regras, execute nele o prompt "adopt" do Memória (no Claude Code: /mcp__memoria__adopt).
