view-conversations = बातचीत
