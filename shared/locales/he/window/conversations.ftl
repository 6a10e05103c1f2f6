view-conversations = שיחות
