trigger-command = אי אפשר לכלול את "{ $value }" ב־comandos. יש להתחיל בשם של תוכנית, בלי תווים כלליים ומצייני מקום, למשל: git push --force
trigger-path = אי אפשר לכלול את "{ $value }" ב־caminhos: הוא מתאים לכל קובץ, או שאינו תבנית תקינה. יש לציין תיקייה או סוג קובץ, למשל: migrations/*.sql
brief-empty = עדיין אין כאן מה לכלול בתדריך. אפשר לנעוץ פתק, או לשמור כלל ללא טריגר.
supersedes-circle = { $id } הוא הפתק הזה, או מחליף אותו, ולכן אי אפשר לכלול אותו ב־substitui. כדי לחזור לפתק ישן יותר, יש להוציא את החדש משימוש ולרוקן את substitui שלו.
notice-recalled = Memória הזכירה: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-held = Memória עצרה את הפעולה: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-asked = Memória מבקשת את אישורך: { $title }{ $more ->
    [0] {""}
   *[other] {" "}(+{ $more })
}
notice-briefed = Memória נתנה תדריך. זיכרונות בו: { $count }
notice-failed = ההוקים של Memória אינם יכולים לפעול, ולכן אף כלל אינו נבדק: { $cause }
notice-slow = הזמן של Memória אזל, ולכן הכללים לא נבדקו. אפשר לנסות memoria selftest.
notice-fault = Memória: { $fault }
explain-says = ההוק היה אומר:
explain-holds = ההוק היה עוצר את הפעולה ואומר:
explain-asks = ההוק היה מבקש את אישורך ואומר:
explain-silent = ההוק לא היה אומר דבר.
explain-offered = הוצע
explain-pointer = הוצע כהפניה
explain-weak = הושמט: ההתאמה חלשה מדי. הזיכרון הטוב ביותר צריך ציון של { $threshold }
explain-no-space = הושמט: התאמות טובות יותר מילאו את התשובה
explain-retired = הושמט: הוצא משימוש
explain-superseded = הושמט: פתק חדש יותר מחליף אותו
explain-other-project = הושמט: שייך לפרויקט { $project }
explain-other-source = הושמט: היומן והתיקיות שנוספו נמצאים רק בחיפוש
explain-no-match = הושמט: יש בו מילים דומות, אך אף טריגר או ציטוט שלו אינו תואם
trigger-pattern = "{ $value }" אינו יכול להיות ב-padroes: הוא מופיע כמעט בכל טקסט. יש לתת ביטוי של שלושה תווים לפחות, למשל: console.log(
trigger-masked = "{ $value }" אינו יכול להיות טריגר: הוא נראה כמו סוד, ולאחר ההסתרה לעולם לא יתאים. יש להשמיט את החלק הסודי.
annotation-field = { $id } מיועד לקריאה בלבד, ולכן אי אפשר לשנות את { $field }. אפשר לשנות את: tipo, sinonimos, ficheiros, comandos, caminhos, padroes, fixada ו-retirada.

setup-found = { $count ->
    [0] עדיין לא נמצאו זיכרונות.
    [one] נמצא זיכרון אחד.
   *[other] נמצאו { $count } זיכרונות.
}
setup-adopt = כדי להפוך את הזיכרונות וההנחיות של פרויקט לכללים, יש להריץ בו את הפרומפט "adopt" של Memória (ב-Claude Code: /mcp__memoria__adopt).
