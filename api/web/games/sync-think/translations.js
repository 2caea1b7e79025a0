// The game's words in nine languages, model-written. Each row follows the order of LANGUAGES.

export const LANGUAGES = ["en", "es", "fr", "de", "it", "pt", "nl", "pl", "sk"];

const WORDS = {
  pitch: [
    "Everyone gives a word. Then find the word that links two of them, until you say the same as someone else.",
    "Cada uno dice una palabra. Luego busca la que une dos de ellas, hasta coincidir con alguien.",
    "Chacun donne un mot. Trouvez ensuite celui qui en relie deux, jusqu’à dire le même qu’un autre joueur.",
    "Alle nennen ein Wort. Finde dann das Wort, das zwei davon verbindet, bis du dasselbe sagst wie jemand anderes.",
    "Ognuno dice una parola. Poi trova quella che ne collega due, finché non dici la stessa di qualcun altro.",
    "Cada um diz uma palavra. Depois, encontre a que liga duas delas, até dizer a mesma que outra pessoa.",
    "Iedereen geeft een woord. Zoek dan het woord dat er twee verbindt, tot je hetzelfde zegt als een ander.",
    "Każdy podaje słowo. Potem znajdź słowo łączące dwa z nich, aż powiesz to samo co ktoś inny.",
    "Každý povie slovo. Potom hľadaj slovo, ktoré spája dve z nich, kým nepovieš to isté ako niekto iný.",
  ],
  language: ["Language", "Idioma", "Langue", "Sprache", "Lingua", "Idioma", "Taal", "Język", "Jazyk"],
  synonyms: ["Synonyms count too", "Los sinónimos también valen", "Les synonymes comptent aussi", "Synonyme zählen auch", "Valgono anche i sinonimi", "Sinônimos também contam", "Synoniemen tellen ook", "Synonimy też się liczą", "Platia aj synonymá"],
  create: ["Open a room", "Crear una sala", "Créer un salon", "Raum eröffnen", "Crea una stanza", "Criar uma sala", "Kamer openen", "Załóż pokój", "Vytvoriť miestnosť"],
  code: ["Room code", "Código de la sala", "Code du salon", "Raumcode", "Codice della stanza", "Código da sala", "Kamercode", "Kod pokoju", "Kód miestnosti"],
  join: ["Join", "Unirse", "Rejoindre", "Beitreten", "Entra", "Entrar", "Meedoen", "Dołącz", "Pripojiť sa"],
  back: ["Back to your room", "Volver a tu sala", "Retour au salon", "Zurück zum Raum", "Torna alla stanza", "Voltar à sala", "Terug naar je kamer", "Wróć do pokoju", "Späť do miestnosti"],
  link: ["Link to share", "Enlace para compartir", "Lien à partager", "Link zum Teilen", "Link da condividere", "Link para compartilhar", "Link om te delen", "Link do udostępnienia", "Odkaz na zdieľanie"],
  copy: ["Copy", "Copiar", "Copier", "Kopieren", "Copia", "Copiar", "Kopiëren", "Kopiuj", "Kopírovať"],
  copied: ["Copied.", "Copiado.", "Copié.", "Kopiert.", "Copiato.", "Copiado.", "Gekopieerd.", "Skopiowano.", "Skopírované."],
  players: ["Players", "Jugadores", "Joueurs", "Spieler", "Giocatori", "Jogadores", "Spelers", "Gracze", "Hráči"],
  host: ["host", "anfitrión", "hôte", "Gastgeber", "host", "anfitrião", "host", "gospodarz", "hostiteľ"],
  start: ["Start", "Empezar", "Commencer", "Starten", "Inizia", "Começar", "Starten", "Zacznij", "Začať"],
  again: ["Play again", "Jugar otra vez", "Rejouer", "Noch einmal", "Gioca ancora", "Jogar de novo", "Nog een keer", "Zagraj ponownie", "Hrať znova"],
  addBot: ["Add the bot", "Añadir el bot", "Ajouter le robot", "Bot hinzufügen", "Aggiungi il bot", "Adicionar o bot", "Bot toevoegen", "Dodaj bota", "Pridať bota"],
  removeBot: ["Remove the bot", "Quitar el bot", "Retirer le robot", "Bot entfernen", "Rimuovi il bot", "Remover o bot", "Bot verwijderen", "Usuń bota", "Odobrať bota"],
  leave: ["Leave", "Salir", "Quitter", "Verlassen", "Esci", "Sair", "Verlaten", "Wyjdź", "Odísť"],
  waitForHost: ["Waiting for the host to start.", "Esperando a que empiece el anfitrión.", "En attente de l’hôte.", "Warten auf den Gastgeber.", "In attesa dell’host.", "Aguardando o anfitrião.", "Wachten op de host.", "Czekamy na gospodarza.", "Čaká sa na hostiteľa."],
  opening: ["Opening", "Inicio", "Ouverture", "Auftakt", "Apertura", "Abertura", "Opening", "Początek", "Úvod"],
  level: ["Level", "Nivel", "Niveau", "Stufe", "Livello", "Nível", "Niveau", "Poziom", "Úroveň"],
  anyWord: ["Give any word", "Di cualquier palabra", "Donnez un mot, n’importe lequel", "Nenne irgendein Wort", "Di’ una parola qualsiasi", "Diga qualquer palavra", "Geef een willekeurig woord", "Podaj dowolne słowo", "Povedz ľubovoľné slovo"],
  linkThese: ["What links these?", "¿Qué las une?", "Qu’est-ce qui les relie ?", "Was verbindet sie?", "Che cosa le collega?", "O que as liga?", "Wat verbindt ze?", "Co je łączy?", "Čo ich spája?"],
  yourWord: ["Your word", "Tu palabra", "Votre mot", "Dein Wort", "La tua parola", "Sua palavra", "Jouw woord", "Twoje słowo", "Tvoje slovo"],
  send: ["Send", "Enviar", "Envoyer", "Senden", "Invia", "Enviar", "Stuur", "Wyślij", "Odoslať"],
  canChange: ["You can still change it.", "Aún puedes cambiarla.", "Vous pouvez encore le changer.", "Du kannst es noch ändern.", "Puoi ancora cambiarla.", "Você ainda pode mudá-la.", "Je kunt het nog wijzigen.", "Możesz je jeszcze zmienić.", "Ešte ho môžeš zmeniť."],
  thinking: ["thinking…", "pensando…", "réfléchit…", "überlegt…", "sta pensando…", "pensando…", "denkt na…", "myśli…", "premýšľa…"],
  ready: ["ready", "listo", "prêt", "fertig", "pronto", "pronto", "klaar", "gotowe", "hotovo"],
  judging: ["The judge is looking for synonyms…", "El juez busca sinónimos…", "Le juge cherche des synonymes…", "Die Jury sucht Synonyme…", "Il giudice cerca i sinonimi…", "O juiz procura sinônimos…", "De jury zoekt synoniemen…", "Sędzia szuka synonimów…", "Rozhodca hľadá synonymá…"],
  judgeFailed: ["The judge did not answer.", "El juez no respondió.", "Le juge n’a pas répondu.", "Die Jury hat nicht geantwortet.", "Il giudice non ha risposto.", "O juiz não respondeu.", "De jury gaf geen antwoord.", "Sędzia nie odpowiedział.", "Rozhodca neodpovedal."],
  inSync: ["In sync!", "¡En sintonía!", "Sur la même longueur d’onde !", "Auf einer Wellenlänge!", "In sintonia!", "Em sintonia!", "Op één lijn!", "Na tej samej fali!", "Na jednej vlne!"],
  over: ["Game over", "Fin de la partida", "Partie terminée", "Spiel vorbei", "Partita finita", "Fim de jogo", "Spel afgelopen", "Koniec gry", "Koniec hry"],
  journey: ["The journey", "El recorrido", "Le parcours", "Der Weg", "Il percorso", "O caminho", "De route", "Droga", "Cesta"],
  EXACT: ["same word", "misma palabra", "même mot", "gleiches Wort", "stessa parola", "mesma palavra", "zelfde woord", "to samo słowo", "rovnaké slovo"],
  WORD_FORM: ["forms of one word", "formas de una palabra", "formes d’un même mot", "Formen eines Wortes", "forme della stessa parola", "formas da mesma palavra", "vormen van één woord", "formy jednego słowa", "tvary jedného slova"],
  JUDGE: ["synonyms, says the judge", "sinónimos, según el juez", "synonymes, selon le juge", "Synonyme laut Jury", "sinonimi, secondo il giudice", "sinônimos, segundo o juiz", "synoniemen volgens de jury", "synonimy według sędziego", "synonymá podľa rozhodcu"],
  NOT_FOUND: ["There is no such room, or it has closed.", "Esa sala no existe o ha cerrado.", "Ce salon n’existe pas ou a fermé.", "Diesen Raum gibt es nicht oder nicht mehr.", "La stanza non esiste o è chiusa.", "Essa sala não existe ou fechou.", "Die kamer bestaat niet of is gesloten.", "Ten pokój nie istnieje lub został zamknięty.", "Táto miestnosť neexistuje alebo je zatvorená."],
  away: ["You are no longer in this room.", "Ya no estás en esta sala.", "Vous n’êtes plus dans ce salon.", "Du bist nicht mehr in diesem Raum.", "Non sei più in questa stanza.", "Você não está mais nesta sala.", "Je zit niet meer in deze kamer.", "Nie jesteś już w tym pokoju.", "Už nie si v tejto miestnosti."],
  ROOM_FULL: ["The room is full.", "La sala está llena.", "Le salon est complet.", "Der Raum ist voll.", "La stanza è piena.", "A sala está cheia.", "De kamer is vol.", "Pokój jest pełny.", "Miestnosť je plná."],
  GAME_IN_PROGRESS: ["A game is under way.", "Hay una partida en curso.", "Une partie est en cours.", "Ein Spiel läuft gerade.", "C’è una partita in corso.", "Há um jogo em andamento.", "Er is een spel bezig.", "Trwa gra.", "Práve prebieha hra."],
  NOT_ENOUGH_PLAYERS: ["It takes two players.", "Hacen falta dos jugadores.", "Il faut deux joueurs.", "Es braucht zwei Spieler.", "Servono due giocatori.", "São precisos dois jogadores.", "Er zijn twee spelers nodig.", "Potrzeba dwóch graczy.", "Treba dvoch hráčov."],
  LEVEL_CLOSED: ["Too late for that level.", "Demasiado tarde para ese nivel.", "Trop tard pour ce niveau.", "Zu spät für diese Stufe.", "Troppo tardi per quel livello.", "Tarde demais para esse nível.", "Te laat voor dat niveau.", "Za późno na ten poziom.", "Na túto úroveň je neskoro."],
  REPEATED_WORD: ["That word has been shown. Think of another.", "Esa palabra ya salió. Piensa en otra.", "Ce mot est déjà sorti. Trouvez-en un autre.", "Das Wort war schon dran. Nimm ein anderes.", "Quella parola è già uscita. Pensane un’altra.", "Essa palavra já saiu. Pense em outra.", "Dat woord is al geweest. Bedenk een ander.", "To słowo już było. Wymyśl inne.", "To slovo už bolo. Vymysli iné."],
  LENGTH: ["Type a word.", "Escribe una palabra.", "Écrivez un mot.", "Gib ein Wort ein.", "Scrivi una parola.", "Escreva uma palavra.", "Typ een woord.", "Wpisz słowo.", "Napíš slovo."],
  MODERATED: ["Keep it friendly.", "Elige algo más amable.", "Restez aimable.", "Bitte bleib freundlich.", "Scegli qualcosa di più gentile.", "Escolha algo mais gentil.", "Hou het netjes.", "Wybierz coś grzeczniejszego.", "Vyber niečo slušnejšie."],
  failed: ["That did not work. Try again in a moment.", "No ha funcionado. Inténtalo en un momento.", "Échec. Réessayez dans un instant.", "Das hat nicht geklappt. Versuch es gleich noch einmal.", "Non ha funzionato. Riprova tra poco.", "Não funcionou. Tente de novo em instantes.", "Dat lukte niet. Probeer het zo opnieuw.", "Nie udało się. Spróbuj za chwilę.", "Nepodarilo sa. Skús to o chvíľu."],
};

export const wordsIn = (language) =>
  Object.fromEntries(Object.entries(WORDS).map(([key, row]) => [key, row[LANGUAGES.indexOf(language)]]));

export const preferredLanguage = () =>
  navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => LANGUAGES.includes(code)) ?? "en";

/** Puts a refusal into the player's language. */
export const translating = (words, request) =>
  request.catch((error) => {
    throw Object.assign(error, { message: words[error.code] ?? words.failed });
  });
