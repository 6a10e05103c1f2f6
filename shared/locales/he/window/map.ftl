filters = מסננים
clear-filters = ניקוי המסננים
last-days =
    { $count ->
        [one] היום האחרון
       *[other] { $n } הימים האחרונים
    }
unmatched-title = אין זיכרון מתאים
unmatched-body = עם כל המסננים האלה לא נשאר מה להציג.
map-description = מפת הזיכרונות, לפי פרויקט, ticket, תיקייה ונושא. מקשי החצים מזיזים אותה. הרשימה מציגה את אותו המידע בטבלה.
zoom-in = התקרבות
zoom-out = התרחקות
zoom-fit = הצגת הכול
focus-depth = עומק המיקוד
focus-leave = יציאה ממצב מיקוד
timeline = ציר זמן
timeline-hint = גררו כדי לבחור תקופה
timeline-play = צפייה במפה גדלה
timeline-stop = עצירה
topic = נושא
topic-gone = הנושא הזה כבר לא נמצא במפה.
topic-by-folder = הם נמצאים באותה תיקייה.
topic-by-words = יש להם תגית או מילה משותפת, או שהם מקושרים לכאלה.
topic-by-type = הם מאותו סוג, ואינם שייכים לאף נושא.
topic-by-order = הם סמוכים ברשימה שהייתה ארוכה מדי לקבוצה אחת.
topic-by-nothing = הם אינם שייכים לאף תיקייה או נושא.
group-rest = אחר
group-user = עליך
group-feedback = משוב אחר
group-project = הערות על הפרויקט
group-reference = מקורות
group-session = מפגשים
group-log = יומנים
