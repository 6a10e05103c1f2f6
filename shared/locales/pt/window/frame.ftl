## The frame

own-name = Português
language = Idioma
menu = Menu
details = Detalhes
view-map = Mapa
view-list = Lista
view-today = Hoje
view-review = Revisão
view-activity = Atividade
theme-system = Tema: o do sistema
theme-light = Tema: claro
theme-dark = Tema: escuro
sample = Exemplo
sample-hint = Notas inventadas, apagadas ao sair. As suas notas ficam intactas.

## Words that many views use

all = Tudo
all-projects = Todos os projetos
back = Voltar
clear = Limpar
close = Fechar
copy = Copiar
copied = Copiado
discard = Descartar
dismiss = Ignorar
edit = Editar
open = Abrir
save = Guardar
show-more = Mostrar mais
undo = Anular
title = Título
text = Texto
type = Tipo
project = Projeto
epic = Épico
task = Tarefa
period = Período
source = Origem
date = Data
cost = Custo
recalls = Usos
tags = Etiquetas
files = Ficheiros
url = Ligação
memories =
    { $count ->
        [one] { $n } memória
       *[other] { $n } memórias
    }
nothing-found = Nada encontrado para «{ $text }»

## States

lost-title = O Memória não responde
lost-body = O programa por trás desta página parou. As suas notas estão a salvo no disco. Execute «memoria» para voltar a abri-lo.
lost-banner = O Memória deixou de responder. As suas notas estão a salvo; execute «memoria» para voltar a abri-lo.
failed-title = O Memória não consegue ler as suas notas
failed-body = Esta página continua sozinha assim que isto for corrigido:
refused-title = Esta página precisa da sua chave
refused-body = Abra o endereço completo que o Memória mostrou ao arrancar. Cada arranque cria uma chave nova.
indexing-title = A ler as suas notas
indexing-body = O índice está a ser criado. As memórias aparecem aqui à medida que são lidas.
indexing-banner = O índice ainda está a ser criado, por isso faltam algumas memórias.
