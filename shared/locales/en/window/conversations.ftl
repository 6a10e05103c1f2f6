view-conversations = Conversations
