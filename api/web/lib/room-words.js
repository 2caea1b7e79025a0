// What every room says, in nine languages, model-written. Each row follows the order of LANGUAGES.

export const LANGUAGES = ["en", "es", "fr", "de", "it", "pt", "nl", "pl", "sk"];

const WORDS = {
  lang: LANGUAGES,
  join: ["Join", "Unirse", "Rejoindre", "Beitreten", "Entra", "Entrar", "Meedoen", "Dołącz", "Pripojiť sa"],
  players: ["Players", "Jugadores", "Joueurs", "Spieler", "Giocatori", "Jogadores", "Spelers", "Gracze", "Hráči"],
  host: ["host", "anfitrión", "hôte", "Gastgeber", "host", "anfitrião", "host", "gospodarz", "hostiteľ"],
  leave: ["Leave", "Salir", "Quitter", "Verlassen", "Esci", "Sair", "Verlaten", "Wyjdź", "Odísť"],
  NOT_FOUND: ["There is no such room, or it has closed.", "Esa sala no existe o ha cerrado.", "Ce salon n’existe pas ou a fermé.", "Diesen Raum gibt es nicht oder nicht mehr.", "La stanza non esiste o è chiusa.", "Essa sala não existe ou fechou.", "Die kamer bestaat niet of is gesloten.", "Ten pokój nie istnieje lub został zamknięty.", "Táto miestnosť neexistuje alebo je zatvorená."],
  ROOM_FULL: ["The room is full.", "La sala está llena.", "Le salon est complet.", "Der Raum ist voll.", "La stanza è piena.", "A sala está cheia.", "De kamer is vol.", "Pokój jest pełny.", "Miestnosť je plná."],
  GAME_IN_PROGRESS: ["A game is under way.", "Hay una partida en curso.", "Une partie est en cours.", "Ein Spiel läuft gerade.", "C’è una partita in corso.", "Há um jogo em andamento.", "Er is een spel bezig.", "Trwa gra.", "Práve prebieha hra."],
  MODERATED: ["Keep it friendly.", "Elige algo más amable.", "Restez aimable.", "Bitte bleib freundlich.", "Scegli qualcosa di più gentile.", "Escolha algo mais gentil.", "Hou het netjes.", "Wybierz coś grzeczniejszego.", "Vyber niečo slušnejšie."],
  failed: ["That did not work. Try again in a moment.", "No ha funcionado. Inténtalo en un momento.", "Échec. Réessayez dans un instant.", "Das hat nicht geklappt. Versuch es gleich noch einmal.", "Non ha funzionato. Riprova tra poco.", "Não funcionou. Tente de novo em instantes.", "Dat lukte niet. Probeer het zo opnieuw.", "Nie udało się. Spróbuj za chwilę.", "Nepodarilo sa. Skús to o chvíľu."],
  gone: ["You are no longer in this room.", "Ya no estás en esta sala.", "Vous n’êtes plus dans ce salon.", "Du bist nicht mehr in diesem Raum.", "Non sei più in questa stanza.", "Você não está mais nesta sala.", "Je zit niet meer in deze kamer.", "Nie jesteś już w tym pokoju.", "Už nie si v tejto miestnosti."],
  whatName: ["What should your friends call you?", "¿Cómo quieres que te llamen?", "Comment vos amis doivent-ils vous appeler ?", "Wie sollen dich die anderen nennen?", "Come vuoi farti chiamare?", "Como quer que chamem você?", "Hoe mogen je vrienden je noemen?", "Jak mają cię nazywać znajomi?", "Ako ťa majú priatelia volať?"],
  name: ["Your name (optional)", "Tu nombre (opcional)", "Votre nom (facultatif)", "Dein Name (freiwillig)", "Il tuo nome (facoltativo)", "Seu nome (opcional)", "Je naam (optioneel)", "Twoje imię (opcjonalnie)", "Tvoje meno (nepovinné)"],
  waiting: ["You are waiting. Keep this page open, and you will be let in when it ends.", "Estás en espera. Deja esta página abierta y entrarás cuando termine.", "Vous êtes en attente. Gardez cette page ouverte : vous entrerez à la fin de la partie.", "Du wartest. Lass diese Seite offen, dann kommst du nach dem Spiel hinein.", "Sei in attesa. Tieni aperta questa pagina ed entrerai quando finisce.", "Você está na espera. Deixe esta página aberta e entrará quando ele acabar.", "Je staat in de wacht. Houd deze pagina open, dan kom je erin als het afgelopen is.", "Czekasz. Nie zamykaj tej strony, a wejdziesz po zakończeniu gry.", "Čakáš. Nechaj túto stránku otvorenú a po skončení hry ťa pustíme dnu."],
  tryNow: ["Try now", "Probar ahora", "Essayer maintenant", "Jetzt versuchen", "Prova ora", "Tentar agora", "Nu proberen", "Spróbuj teraz", "Skúsiť teraz"],
  rejoin: ["Join again", "Volver a entrar", "Rejoindre à nouveau", "Wieder beitreten", "Rientra", "Entrar de novo", "Opnieuw meedoen", "Dołącz ponownie", "Pripojiť sa znova"],
  away: ["away", "ausente", "absent", "abwesend", "assente", "ausente", "afwezig", "poza grą", "preč"],
  newHost: ["{} is the host now.", "Ahora el anfitrión es {}.", "{} est maintenant l’hôte.", "{} ist jetzt Gastgeber.", "Ora l’host è {}.", "Agora o anfitrião é {}.", "{} is nu de host.", "Gospodarzem jest teraz {}.", "Hostiteľom je teraz {}."],
  remove: ["Remove", "Quitar", "Retirer", "Entfernen", "Rimuovi", "Remover", "Verwijderen", "Usuń", "Odobrať"],
  askRemove: ["Remove {}? They can come back.", "¿Quitar a {}? Podrá volver.", "Retirer {} ? Cette personne pourra revenir.", "{} entfernen? Eine Rückkehr ist möglich.", "Rimuovere {}? Potrà tornare.", "Remover {}? Poderá voltar.", "{} verwijderen? Terugkomen kan.", "Usunąć gracza {}? Będzie mógł wrócić.", "Odobrať hráča {}? Bude sa môcť vrátiť."],
  askBar: ["Remove {}? They cannot come back.", "¿Quitar a {}? No podrá volver.", "Retirer {} ? Cette personne ne pourra pas revenir.", "{} entfernen? Eine Rückkehr ist nicht möglich.", "Rimuovere {}? Non potrà tornare.", "Remover {}? Não poderá voltar.", "{} verwijderen? Terugkomen kan niet.", "Usunąć gracza {}? Nie będzie mógł wrócić.", "Odobrať hráča {}? Nebude sa môcť vrátiť."],
  askLeave: ["Leave this room?", "¿Salir de esta sala?", "Quitter ce salon ?", "Diesen Raum verlassen?", "Uscire da questa stanza?", "Sair desta sala?", "Deze kamer verlaten?", "Wyjść z tego pokoju?", "Odísť z tejto miestnosti?"],
  removed: ["The host removed you from the room.", "El anfitrión te ha sacado de la sala.", "L’hôte a retiré votre place dans le salon.", "Der Gastgeber hat dich aus dem Raum entfernt.", "L’host ti ha tolto dalla stanza.", "O anfitrião removeu você da sala.", "De host heeft je uit de kamer verwijderd.", "Gospodarz usunął cię z pokoju.", "Hostiteľ ťa odobral z miestnosti."],
  lostSeat: ["You lost your seat while you were away.", "Perdiste tu sitio mientras no estabas.", "Vous avez perdu votre place pendant votre absence.", "Du hast deinen Platz verloren, während du weg warst.", "Hai perso il posto mentre eri assente.", "Você perdeu o lugar enquanto estava ausente.", "Je bent je plek kwijtgeraakt terwijl je weg was.", "Twoje miejsce przepadło pod twoją nieobecność.", "Tvoje miesto počas tvojej neprítomnosti prepadlo."],
  barred: ["You were removed from this room, or cannot play with someone in it.", "Te sacaron de esta sala, o no puedes jugar con alguien que está en ella.", "Votre place dans ce salon a été retirée, ou vous ne pouvez pas jouer avec l’un de ses joueurs.", "Du wurdest aus diesem Raum entfernt oder kannst mit jemandem darin nicht spielen.", "Ti hanno tolto da questa stanza, o non puoi giocare con uno dei presenti.", "Removeram você desta sala, ou você não pode jogar com alguém que está nela.", "Je bent uit deze kamer verwijderd, of kunt niet spelen met iemand die erin zit.", "Usunięto cię z tego pokoju albo nie możesz grać z kimś, kto w nim jest.", "Z tejto miestnosti ťa odobrali, alebo nemôžeš hrať s niekým, kto v nej je."],
  tooLate: ["“{}” came too late.", "«{}» llegó demasiado tarde.", "« {} » est arrivé trop tard.", "„{}“ kam zu spät.", "«{}» è arrivata troppo tardi.", "“{}” chegou tarde demais.", "‘{}’ kwam te laat.", "Na „{}” jest już za późno.", "Na „{}“ je už neskoro."],
  USERNAME_TAKEN: ["That name is taken. Try another.", "Ese nombre ya está en uso. Prueba otro.", "Ce nom est déjà pris. Essayez-en un autre.", "Der Name ist vergeben. Nimm einen anderen.", "Quel nome è già in uso. Provane un altro.", "Esse nome já está em uso. Tente outro.", "Die naam is bezet. Probeer een andere.", "To imię jest zajęte. Spróbuj innego.", "To meno je obsadené. Skús iné."],
  INVALID_USERNAME: ["Use 2 to 32 letters or digits.", "Usa de 2 a 32 letras o cifras.", "Utilisez 2 à 32 lettres ou chiffres.", "Nimm 2 bis 32 Buchstaben oder Ziffern.", "Usa da 2 a 32 lettere o cifre.", "Use de 2 a 32 letras ou algarismos.", "Gebruik 2 tot 32 letters of cijfers.", "Użyj od 2 do 32 liter lub cyfr.", "Použi 2 až 32 písmen alebo číslic."],
};

/** With a game's own rows, if it has any. */
export const roomWords = (language, more = {}) =>
  Object.fromEntries(Object.entries({ ...WORDS, ...more }).map(([key, row]) => [key, row[LANGUAGES.indexOf(language)]]));

/** Puts `value` where a text has {}. */
export const naming = (text, value) => text.split("{}").join(value);

/** Puts a refusal into the player's language. */
export const translating = (words, request) =>
  request.catch((error) => {
    throw Object.assign(error, { message: words[error.code] ?? words.failed });
  });
