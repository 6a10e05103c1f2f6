view-conversations = Conversas
