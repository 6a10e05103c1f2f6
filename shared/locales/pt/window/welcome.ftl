welcome-title = A memória dos seus agentes, à sua vista
welcome-body = Os seus agentes de programação guardam o que aprendem em ficheiros Markdown neste computador e recordam-nos quando fazem falta. Aqui vê o que eles sabem e corrige-o.
welcome-connect = Ligue os seus agentes, uma só vez, num terminal
welcome-ask = Trabalhe como sempre, ou diga ao seu agente
welcome-example = Lembra-te de que nunca fazemos deploy à sexta-feira.
welcome-demo = Para ver primeiro um exemplo
welcome-write = Escrever a primeira nota
welcome-home = As notas ficam em { $home }
