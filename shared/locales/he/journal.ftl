journal-bad-name = ההגדרה { $key } של היומן אינה יכולה להיות "{ $value }". יש לתת שם בתוך תיקיית היומן שאינו משמש לדבר אחר, בקובץ memoria.config.json או במשתנה MEMORIA_ המתאים.
journal-bad-retention = ההגדרה { $key } של היומן אינה יכולה להיות "{ $value }". יש לתת מספר שלם של ימים.
journal-in-private-folder = תיקיית היומן היא גם תיקייה פרטית, ולכן מודלים אינם יכולים להשתמש בה. יש לשנות את MEMORIA_ROOT או לבדוק ב־`memoria folders list`.
journal-ambiguous-section = "{ $name }" מתאים לכמה סעיפים, ואף אחד מהם לא שונה: { $titles }. יש לתת כותרת מלאה, או לשנות כותרת שמופיעה פעמיים.
journal-unclosed = { $path } לא שונה, כי קטע קוד או הערת <!-- שלא נסגרו היו בולעים סעיפים אחרים. יש לסגור אותם, בטקסט החדש או בקובץ.
journal-reason-too-long = בסיבה { $size } בתים, והמגבלה היא { $limit }. יש לקצר אותה.
journal-path-too-long = בנתיב { $size } בתים, והמגבלה היא { $limit }.
journal-not-found = אין ביומן "{ $path }". אפשר להציג את רשימת הקבצים שלו.
journal-not-its-own = "{ $path }" אינו חלק מהיומן: הוא מוסתר, עותק התנגשות או שייך למקור אחר. יש להשתמש בנתיב באחת מתיקיות היומן.
journal-protected = { $path } מכיל את ההגדרות או את הרישום הפנימי של היומן, וכלי הקבצים אינם נוגעים בו. יש לפתוח אותו בעורך.
journal-private = { $path } מכיל משהו פרטי, שאי אפשר להשתמש בו מכאן.
journal-binary = { $path } אינו קובץ טקסט.
journal-bad-file-name = "{ $path }" אינו יכול לשמש שם של קובץ. יש להשמיט סודות, נקודה בסוף ואת התווים < > : " | ? *.
journal-not-a-project = { $path } הוא חלק מהיומן עצמו. יש לציין קובץ או תיקייה בתוך { $projects }/.
journal-not-archivable = בדרך זו אפשר להעביר לארכיון רק קובץ מתוך { $tools }/ או { $projects }/.
folders-not-a-folder = { $path } אינו תיקייה.
folders-indexed-already = { $path } כבר נמצאת באינדקס, כפתקים, כיומן או כזיכרון אוטומטי.
folders-name-taken = השם הזה שייך לתיקייה אחרת. יש לתת ל־{ $path } שם משלה באמצעות --name.
folders-unknown = "{ $path }" אינה אחת מהתיקיות שנוספו. אפשר לבדוק ב־`memoria folders list`.
folders-added = { $path } נוספה כפרויקט { $name }. מודלים יכולים כעת לקרוא את קובצי ה־Markdown שבה, ומה שהם קוראים נשלח לספק שלהם; האפשרות --private מונעת זאת.
folders-added-private = { $path } נוספה כפרויקט { $name }, לחלון ולשורת הפקודה בלבד.
folders-found = קובצי Markdown שנמצאו: { $count }.
folders-empty = לא נמצא בה אף קובץ Markdown. נקראים קבצים בסיומת md או markdown שאינם מוסתרים.
folders-removed = { $path } הוסרה מהתיקיות שנוספו. הקבצים שבה לא שונו.
folders-none = עדיין לא נוספה תיקייה. אפשר להוסיף באמצעות `memoria folders add DIR`.
folders-private = פרטית
folders-missing = חסרה
auto-memory-choose = ל־Claude Code אין זיכרונות מהפרויקט הזה, אבל יש לו מאלה: { $projects }. יש לציין אחד מהם כ־projeto ב־memoria_procurar, או להגדיר את CLAUDE_MEMORY_DIR.
auto-memory-miss = { $miss } { $choice }
auto-memory-kind = "{ $value }" אינו סוג של זיכרון אוטומטי. יש להשתמש ב־user, feedback, project או reference.
line-changed = השורה הזאת השתנתה מאז שהוצגה. כדאי לעיין בה שוב.
starter-context =
    # המצב שלי כעת
    ## ⏰ מועדי יעד
    _אחד בכל שורה, עם תאריך בצורה YYYY-MM-DD._
    ## 📋 עבודה שוטפת
    ## 🎯 פרויקטים
    ## 🏠 אישי
    ## ⚙️ טכני
starter-state =
    # המצב הנוכחי
    ## מיקוד
    ## בוצע
    ## הצעדים הבאים
    ## חסם
    ## שאלות פתוחות
