/**
 * The words of phrases that change while a page's content does not. Each entry is a regular expression in lower case;
 * alternatives are separated by "|". To add a language, add an entry and its lines in fingerprint.test.ts.
 */
export interface NoiseWords {
  /** Spans of time, and amounts that are not written in digits. */
  units: string;
  amounts: string;
  /** The units in which prose tells of the past. */
  ages: string;
  /** What follows or precedes a span to put it in the past. */
  agoAfter?: string;
  agoBefore?: string;
  /** Recent moments with no number in them. */
  recently: string;
  months: string;
  weekdays: string;
  /** Small words inside and in front of a date. */
  glue: string;
  /** Before a date, these are a stamp even in the middle of a sentence. */
  lastUpdated: string;
  /** These are a stamp only at the start of one. */
  stamped: string;
  /** These are a stamp only before a relative time: a printed date of publication is content. */
  posted: string;
  /** How a sentence about the page itself starts. */
  thisPage: string;
  /** What counters count. */
  counted: string;
  /** "Viewed 12 times". */
  viewed: string;
  times: string;
  /** Before a number, these always count visitors. */
  visitor: string;
  /** Before a duration, these tell how long the server took. */
  timed: string;
  /** Before a number or a hash, these tell which revision of the page or the site this is. */
  revision?: string;
  /** The labels of links to the neighbouring posts, and the headings of lists of others. */
  neighbour: string;
  related: string;
  /** The headings of readers' comments and of their form. */
  commentsHeading: string;
}

const NOISE_WORDS: Record<string, NoiseWords> = {
  en: {
    units: "(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|wk|month|mo|year|yr)s?|[smhdwy]",
    amounts: "an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:a )?few|several|a couple of",
    agoAfter: "ago",
    recently: "just now|(?:a )?moments? ago|yesterday|today|last (?:week|month|year)",
    months:
      "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?",
    weekdays: "(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?",
    glue: "on|at|of|in|with|the|about|over|almost|less than|more than",
    lastUpdated:
      "last[ -](?:updated?|modified|edited|changed|revised|reviewed|built|generated)|page (?:generated|rendered)",
    stamped:
      "updated|modified|edited|generated|rendered|cached|(?:page )?loaded|(?:load|render|generation|execution|server|build) time|build date|time taken",
    posted: "posted|published|added|asked|answered",
    thisPage: "(?:this |the )?(?:page|post|article|entry|site|document|file|report|list)",
    counted:
      "(?:page ?)?views?|reads|hits|visits|visitors|comments?|replies|likes?|shares|(?:customer )?(?:reviews?|ratings)",
    viewed: "viewed|read|seen|visited|accessed",
    times: "times?",
    neighbour: "(?:prev(?:ious)?|next|older|newer)(?: (?:posts?|articles?|entry|entries|story|page|topic|chapter))?",
    related:
      "related(?: (?:posts?|articles?|stories|products|reading|content|links|news|pages))?|(?:similar|recommended|more) (?:posts|articles|stories)|you (?:may|might) also (?:like|enjoy)|read next|see also|customers (?:also (?:bought|viewed)|who bought this (?:item |product )?also bought)|(?:similar|recommended) products",
    commentsHeading:
      "(?:\\d+|no|one) (?:comments?|responses?|repl(?:y|ies)|thoughts?|reviews?)|(?:comments|reviews) \\(\\d+\\)|(?:readers?['’]?|user|customer) (?:comments|reviews)|leave a (?:reply|comment)",
    ages: "(?:month|mo|year|yr)s?|y",
    visitor: "visitor (?:number|no\\.?|#)|(?:read|viewed|seen) by(?= [\\d,.]+ (?:people|readers|visitors|users))",
    revision:
      "(?:page|site|git|svn) (?:revision|rev\\.?|commit)|revision id|built from(?: commit| revision)?|(?:revision|rev\\.?|commit|build)(?=:? (?=\\d*[a-f])[\\da-f]{7})",
    timed: "served|created|built|took|processed|executed",
  },
  it: {
    units: "second[oi]|minut[oi]|['’]?or[ae]|giorn[oi]|settiman[ae]|mes[ei]|ann[oi]",
    amounts: "un[oa]?|due|tre|qualche|poch[ie]|alcun[ie]",
    agoAfter: "fa",
    recently: "poco fa|proprio ora|adesso|ieri|oggi",
    months:
      "gen(?:naio)?|febbraio|marzo|aprile|mag(?:gio)?|giu(?:gno)?|lug(?:lio)?|ago(?:sto)?|set(?:tembre)?|ott(?:obre)?|novembre|dic(?:embre)?",
    weekdays: "(?:lune|marte|mercole|giove|vener)dì|sabato|domenica",
    glue: "il|al|alle|ore|del|in|circa",
    lastUpdated:
      "ultim[oa] (?:aggiornamento|modifica|revisione)|pagina generata|(?:modificat|aggiornat)[oa] (?:per )?l['’]ultima volta",
    stamped: "(?:aggiornat|modificat|generat)[oa]",
    posted: "(?:pubblicat|postat)[oa]",
    thisPage: "(?:questa |la )?pagina|(?:questo )?articolo",
    counted: "visualizzazion[ei]|visit[ae]|lettur[ae]|comment[oi]|mi piace|condivisioni|recension[ei]",
    viewed: "(?:vist|lett|visualizzat|visitat)[oa]",
    times: "volt[ae]",
    neighbour: "(?:(?:articol[oi]|post|pagina) )?(?:precedent[ei]|successiv[oai])|prossimo(?: articolo)?",
    related:
      "(?:articoli|post|prodotti|contenuti) (?:correlati|simili)|(?:ti )?potrebbe(?:ro)? interessar(?:e|ti)(?: anche)?|leggi anche|vedi anche|voci correlate",
    commentsHeading: "(?:\\d+|un|nessun) comment[oi]|commenti \\(\\d+\\)|lascia un commento",
    ages: "mes[ei]|ann[oi]",
    visitor: "visitatore numero",
    revision: "revisione (?:della )?pagina",
    timed: "(?:creat|caricat)[oa]",
  },
  ru: {
    units:
      "сек(?:унд[уы]?)?|мин(?:ут[уы]?)?|ч(?:ас(?:а|ов)?)?|день|дн(?:я|ей)?|недел[юиь]|мес(?:яц(?:а|ев)?)?|года?|лет",
    amounts: "од(?:ин|ну)|дв[ае]|три|несколько|пару",
    agoAfter: "(?:тому )?назад",
    recently: "только что|(?:поза)?вчера|сегодня|(?:секунду|минуту|час|день|неделю|месяц|год) назад",
    months:
      "янв(?:ар[ья])?|фев(?:рал[ья])?|мар(?:та?)?|апр(?:ел[ья])?|ма[йя]|июн[ья]?|июл[ья]?|авг(?:уста?)?|сен(?:тябр[ья])?|окт(?:ябр[ья])?|ноя(?:бр[ья])?|дек(?:абр[ья])?",
    weekdays: "понедельник|вторник|сред[ау]|четверг|пятниц[ау]|суббот[ау]|воскресенье",
    glue: "в|от|за|около",
    lastUpdated:
      "последн(?:ее|яя) (?:обновление|изменение|правка)|дата (?:последнего )?(?:обновления|изменения)|страница сгенерирована|последний раз (?:была )?(?:отредактирован|обновл[её]н|измен[её]н)[ао]?",
    stamped: "(?:обновл[её]н|измен[её]н|сгенерирован|отредактирован)[ао]?|время генерации(?: страницы)?",
    posted: "(?:опубликован|добавлен)[ао]?",
    thisPage: "(?:эта )?(?:страница|статья|запись)",
    counted: "просмотр(?:а|ов|ы)?|комментари(?:й|я|ев|и)|посещени[еяй]|прочтени[еяй]|лайк(?:а|ов)?|отзыв(?:а|ов|ы)?",
    viewed: "(?:просмотрен|прочитан)[ао]?",
    times: "раза?",
    neighbour: "(?:предыдущ|следующ)(?:ая|ий|ие|ее)(?: (?:запись|записи|статья|пост|страница|новость))?",
    related:
      "(?:похожие|связанные) (?:записи|статьи|материалы|новости|товары)|читайте также|по теме|см(?:\\.|отрите) также",
    commentsHeading: "\\d+ комментари(?:й|я|ев)|комментарии \\(\\d+\\)|(?:добавить|оставить) комментарий",
    ages: "мес(?:яц(?:а|ев)?)?|года?|лет",
    visitor: "посетитель (?:номер|№)",
    revision: "(?:версия|ревизия) страницы",
    timed: "(?:создан|загружен)[ао]?",
  },
  de: {
    units: "sek(?:unden?)?|minuten?|stunden?|std|tag(?:en)?|wochen?|monat(?:en)?|jahr(?:en)?",
    amounts: "eine[mr]|zwei|drei|wenigen|einigen|ein paar",
    agoBefore: "vor",
    recently: "gerade eben|soeben|(?:vor)?gestern|heute",
    months: "januar|februar|märz?|mai|juni|juli|okt(?:ober)?|dez(?:ember)?",
    weekdays: "(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch",
    glue: "am|um|vom|den|in|etwa",
    lastUpdated:
      "zuletzt (?:aktualisiert|geändert|bearbeitet)|letzte (?:aktualisierung|änderung)|seite (?:generiert|erzeugt)",
    stamped: "aktualisiert|geändert|generiert|erzeugt|stand|ladezeit",
    posted: "veröffentlicht|gepostet|erstellt",
    thisPage: "(?:diese )?seite|(?:dieser )?(?:artikel|beitrag)",
    counted:
      "(?:seiten)?aufrufe?|ansichten|zugriffe|besuche|besucher|kommentare?|(?:kunden)?bewertung(?:en)?|rezension(?:en)?|mal (?:gelesen|angesehen|aufgerufen)",
    viewed: "gelesen|angesehen|aufgerufen",
    times: "mal",
    neighbour: "(?:vorherige|vorige|nächste|ältere|neuere)[rs]?(?: (?:beitrag|beiträge|artikel|seite))?",
    related:
      "(?:ähnliche|verwandte|weitere) (?:beiträge|artikel|produkte)|das könnte (?:sie|dich|ihnen|dir) auch (?:interessieren|gefallen)|siehe auch|mehr zum thema|lesen sie auch",
    commentsHeading: "(?:\\d+|ein|keine) kommentare?|kommentare \\(\\d+\\)|schreibe einen kommentar",
    ages: "monat(?:en)?|jahr(?:en)?",
    visitor: "besucher (?:nummer|nr\\.?)",
    timed: "erstellt|geladen",
  },
  fr: {
    units: "secondes?|minutes?|heures?|jours?|j|semaines?|mois|ans?",
    amounts: "une?|deux|trois|quelques",
    agoBefore: "il y a",
    recently: "à l['’]instant|(?:avant-)?hier|aujourd['’]hui",
    months:
      "janv(?:ier)?|févr?(?:ier)?|mars|avr(?:il)?|mai|juin|juil(?:let)?|août|septembre|octobre|novembre|déc(?:embre)?",
    weekdays: "(?:lun|mar|mercre|jeu|vendre|same)di|dimanche",
    glue: "le|à|du|en|environ",
    lastUpdated: "dernière (?:mise à jour|modification)(?: de cette page a été faite)?|page générée",
    stamped: "mise? à jour|(?:modifi|génér|actualis)ée?",
    posted: "(?:publi|post)ée?",
    thisPage: "(?:cette |la )?page|(?:cet )?article",
    counted: "vues?|visites?|lectures|consultations|commentaires?|partages|avis",
    viewed: "(?:vu|lu|consulté)e?",
    times: "fois",
    neighbour: "(?:(?:articles?|billet|page) )?(?:précédent|suivant)e?s?",
    related:
      "(?:articles|produits) (?:similaires|liés|connexes|associés)|[àa] lire (?:aussi|également)|vous aimerez aussi|sur le même sujet|voir aussi",
    commentsHeading: "(?:\\d+|un|aucun) commentaires?|commentaires \\(\\d+\\)|laisser un commentaire",
    ages: "mois|ans?",
    visitor: "visiteur (?:numéro|n°)",
    timed: "(?:créé|chargé)e?",
  },
  es: {
    units: "segundos?|minutos?|horas?|días?|semanas?|mes(?:es)?|años?",
    amounts: "una?|dos|tres|un[oa]s(?: poc[oa]s)?",
    agoBefore: "hace",
    recently: "(?:justo )?ahora(?: mismo)?|hace un momento|(?:ante)?ayer|hoy",
    months: "ene(?:ro)?|febrero|marzo|abr(?:il)?|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre",
    weekdays: "lunes|martes|miércoles|jueves|viernes|sábado|domingo",
    glue: "el|de|del|en|a las?",
    lastUpdated:
      "[úu]ltima (?:actualización|modificación|edición)|página generada|(?:editó|actualizad[oa]) por última vez",
    stamped: "(?:actualizad|modificad|generad|editad)[oa]",
    posted: "publicad[oa]",
    thisPage: "(?:esta |la )?(?:página|entrada)|(?:este )?artículo",
    counted:
      "vistas?|visitas?|visualizaci(?:ón|ones)|lecturas|reproducciones|comentarios?|me gusta|reseñas?|valoraci(?:ón|ones)",
    viewed: "(?:vist|leíd|visitad)[oa]",
    times: "vez|veces",
    neighbour: "(?:(?:entradas?|artículo|página) )?(?:anterior(?:es)?|siguientes?)(?: (?:entrada|artículo))?",
    related: "(?:artículos|entradas|productos|noticias) relacionad[oa]s|(?:también )?te puede interesar|véase también",
    commentsHeading: "(?:\\d+|un|sin) comentarios?|comentarios \\(\\d+\\)|deja (?:un comentario|una respuesta)",
    ages: "mes(?:es)?|años?",
    visitor: "visitante (?:número|nº)",
    timed: "(?:cread|cargad)[oa]",
  },
};

/** A group that matches one kind of word in any language. */
export function anyOf(kind: keyof NoiseWords): string {
  return `(?:${Object.values(NOISE_WORDS)
    .flatMap((words) => words[kind] ?? [])
    .join("|")})`;
}
