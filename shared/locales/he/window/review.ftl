review-subtitle = מה שדורש יד אדם, כדי שהזיכרון של הסוכנים יישאר נכון.
review-empty-title = הכול בסדר
review-empty-body = שום דבר לא דורש את תשומת לבך.
review-loading-title = בבדיקה
review-loading-body = הפתקים נבדקים מול הקוד, הקישורים וזה מול זה.
review-choose-all = בחירת הכול
review-chosen =
    { $count ->
        [one] נבחר אחד
       *[other] נבחרו { $n }
    }
review-done =
    { $count ->
        [one] בוצע
       *[other] { $n } טופלו
    }
concern-stale = הקוד השתנה
concern-stale-why = קובץ או שורה שהפתקים האלה נשענים עליהם נעלמו.
concern-duplicate = כמעט כפולים
concern-duplicate-why = מיזוג מוסיף את הפתק הישן לחדש, והחדש מחליף אותו.
concern-dangling = קישורים שבורים
concern-dangling-why = הם מצביעים על פתק שאינו קיים.
concern-unreadable = קבצים לא קריאים והתנגשויות סנכרון
concern-unreadable-why = הסוכנים רואים אותם חלקית, או בכלל לא.
concern-inbox = תיבת הנכנסים
concern-inbox-why = נשמרו בלי פרויקט, ולכן ה־hooks לא מציעים אותם.
concern-unused = ישנים שמעולם לא נשלפו
concern-unused-why = בני יותר משלושה חודשים, ובלי אף שליפה ביומן הפעילות.
concern-unanswered = חיפושים שלא העלו דבר
concern-unanswered-why = סוכן רצה לדעת, ואף פתק לא ענה לו.
fix-confirm = עדיין נכון
fix-merge = מיזוג
fix-destination = בחירת פרויקט
fix-move = העברה
fix-unlink = הסרת הקישור
fix-write = כתיבת פתק
