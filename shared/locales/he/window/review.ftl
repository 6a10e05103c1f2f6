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
concern-stale = הקוד השתנה
concern-stale-why = קובץ או שורה שהפתקים האלה נשענים עליהם נעלמו.
concern-duplicate = כמעט כפולים
concern-duplicate-why = מיזוג מוסיף את הפתק הישן לחדש, והחדש מחליף אותו.
concern-dangling = קישורים שבורים
concern-dangling-why = הם מצביעים על פתק שאינו קיים.
concern-unreadable = קבצים שאי אפשר לקרוא במלואם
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
undone = בוטל. { $what }
done-pin = ננעץ: { $what }
done-unpin = הנעיצה הוסרה: { $what }
done-retire = הוצא משימוש: { $what }
done-unretire = הוחזר לשימוש: { $what }
done-confirm = אושר: { $what }
done-merge = מוזג: { $what }
done-unlink = הקישור הוסר מתוך: { $what }
done-move = הועבר אל { $project }: { $what }
done-keep = ההתנגשות יושבה: { $what }
done-dismiss = הוסתר: { $what }
names-and-more = { $names } ועוד { $n }
review-failed =
    { $count ->
        [one] אחד נכשל. הסיבה מופיעה בשורה שלו.
       *[other] { $n } נכשלו. הסיבות מופיעות בשורות שלהם.
    }
concern-clash = התנגשויות סנכרון
concern-clash-why = שני מחשבים שינו את אותן שורות. מה שלא נבחר נשמר בגרסאות.
side-original = הגרסה שבשימוש
side-copy = עותק ההתנגשות
side-first = הצד הראשון של git
side-second = הצד השני של git
keep-side = בחירה בזו
keep-both = שמירת שתיהן
sides-both = קובץ אחד, עם השורות המסומנות משתי הגרסאות.
sides-header = הן נותנות שני ערכים לאותו שדה בכותרת, ולכן אפשר לבחור רק אחת.
sides-same = התוכן של שתיהן זהה.
concern-untrusted = פתקי צוות שממתינים לאמון שלך
concern-untrusted-why = הסוכנים יכולים לחפש בהם, אבל הכללים שלהם עוד לא בתוקף.
trust-read = 1. קוראים אותם
trust-run = 2. במסוף משלך, עוברים לתיקייה הזאת ומריצים את הפקודה
trust-copy = העתקת הפקודה
trust-covers = האמון חל גם על פתקים שיימשכו בהמשך.
merge-preview = מיזוג…
merge-result = אחרי המיזוג
merge-cancel = לא עכשיו
merge-gains = מהפתק הישן:
merge-outdated = האזהרה נשארת, כי זה כבר לא בקוד:
deleted-notes = פתקים שנמחקו
deleted-notes-why = הסוכנים לא רואים אותם. הם נשמרים עד למחיקה סופית.
deleted-restore = שחזור
