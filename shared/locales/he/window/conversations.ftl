view-conversations = שיחות
conversations-count =
    { $count ->
        [one] שיחה אחת
       *[other] { $n } שיחות
    }
conversations-best =
    { $count ->
        [one] ההתאמה הטובה ביותר
       *[other] { $n } ההתאמות הטובות ביותר
    }
conversations-find = חיפוש במה שנאמר או הורץ
conversations-project = שיחות של
conversations-none-here = אין שיחות בפרויקט הזה. אפשר לבחור פרויקט אחר, או את כולם.
conversations-none-title = עדיין אין שיחות
conversations-none-body = התמלילים של Claude Code, של Codex ושל Gemini CLI נקראים מהמחשב הזה, ולא נמצא אף אחד. אחרי שיחה עם אחד מהם, היא תופיע כאן.
conversations-off-title = השיחות כבויות
conversations-off-body = התמלילים שלך לא נקראים. אחרי ההפעלה יהיה אפשר לחפש בכולם, ומודל יוכל לחפש בשיחות של הפרויקט והלקוח שלו.
conversations-turn-on = הפעלה
conversations-reading-title = השיחות שלך נקראות
conversations-reading-body = הן יופיעו כאן תוך כדי הקריאה, החדשות תחילה.
conversations-choose-title = התיעוד שמאחורי הפתקים
conversations-choose-body = אפשר לבחור שיחה כדי לקרוא או להמשיך אותה, ולסמן קטע כדי לשמור אותו כפתק.
conversations-missing-title = השיחה הזאת כבר איננה
conversations-missing-body = הלקוח מחק את התמליל, השיחה נשכחה, או שהיא התקיימה במחשב אחר.
conversations-transcript = תמליל
conversations-you = אני
conversations-notes = פתקים שנשמרו כאן
conversations-resume = להמשך
conversations-copy-resume = העתקת הפקודה שממשיכה את השיחה
conversations-no-folder = יש להריץ בתיקיית הפרויקט. התיקייה של השיחה כבר איננה, או שלא בטוח להדביק את שמה.
conversations-commands =
    { $count ->
        [one] פקודה אחת
       *[other] { $n } פקודות
    }
conversations-edits =
    { $count ->
        [one] קובץ אחד נערך
       *[other] { $n } קבצים נערכו
    }
conversations-errors =
    { $count ->
        [one] שגיאה אחת
       *[other] { $n } שגיאות
    }
conversations-command = פקודה
conversations-edit = נערך
conversations-error = שגיאה
conversations-note-turn = יצירת פתק מזה
conversations-note-selection = יצירת פתק מהקטע המסומן
conversations-source = מתוך { $id }
conversations-forget = לשכוח את השיחה הזאת
conversations-forget-question = להסתיר את השיחה הזאת לתמיד? התמליל יישאר אצל הלקוח, והפתקים שנשמרו בה יישארו.
conversations-forget-confirm = לשכוח
conversations-keep = להשאיר
conversations-forget-done = השיחה נשכחה
