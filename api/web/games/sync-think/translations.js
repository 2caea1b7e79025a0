// The game's words in nine languages, model-written. Each row follows the order of LANGUAGES.

import { LANGUAGES, roomWords } from "../../lib/room-words.js";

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
  back: ["Back to your room", "Volver a tu sala", "Retour au salon", "Zurück zum Raum", "Torna alla stanza", "Voltar à sala", "Terug naar je kamer", "Wróć do pokoju", "Späť do miestnosti"],
  link: ["Link to share", "Enlace para compartir", "Lien à partager", "Link zum Teilen", "Link da condividere", "Link para compartilhar", "Link om te delen", "Link do udostępnienia", "Odkaz na zdieľanie"],
  copy: ["Copy", "Copiar", "Copier", "Kopieren", "Copia", "Copiar", "Kopiëren", "Kopiuj", "Kopírovať"],
  copied: ["Copied.", "Copiado.", "Copié.", "Kopiert.", "Copiato.", "Copiado.", "Gekopieerd.", "Skopiowano.", "Skopírované."],
  start: ["Start", "Empezar", "Commencer", "Starten", "Inizia", "Começar", "Starten", "Zacznij", "Začať"],
  again: ["Play again", "Jugar otra vez", "Rejouer", "Noch einmal", "Gioca ancora", "Jogar de novo", "Nog een keer", "Zagraj ponownie", "Hrať znova"],
  addBot: ["Add the bot", "Añadir el bot", "Ajouter le robot", "Bot hinzufügen", "Aggiungi il bot", "Adicionar o bot", "Bot toevoegen", "Dodaj bota", "Pridať bota"],
  removeBot: ["Remove the bot", "Quitar el bot", "Retirer le robot", "Bot entfernen", "Rimuovi il bot", "Remover o bot", "Bot verwijderen", "Usuń bota", "Odobrať bota"],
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
  scoring: ["Scoring", "Puntuación", "Les points", "Punkte", "Punteggio", "Pontuação", "Punten", "Punktacja", "Bodovanie"],
  howToScore: ["Say the same word as another player: you each score, and are done. The sooner, the more. The opening word scores nothing.", "Di la misma palabra que otro jugador: cada uno puntúa y termina. Cuanto antes, más puntos. La palabra inicial no puntúa.", "Dites le même mot qu’un autre joueur : chacun marque et a terminé. Plus c’est tôt, plus cela rapporte. Le mot d’ouverture ne rapporte rien.", "Sag dasselbe Wort wie jemand anderes: Ihr punktet und seid fertig. Je früher, desto mehr. Das Auftaktwort bringt nichts.", "Di’ la stessa parola di un altro giocatore: fate punti e avete finito. Prima succede, più vale. La parola di apertura non dà punti.", "Diga a mesma palavra que outro jogador: cada um pontua e termina. Quanto antes, mais pontos. A palavra de abertura não pontua.", "Zeg hetzelfde woord als een ander: jullie scoren en zijn klaar. Hoe eerder, hoe meer. Het openingswoord levert niets op.", "Podaj to samo słowo co inny gracz: zdobywacie punkty i kończycie. Im wcześniej, tym więcej. Pierwsze słowo nie daje punktów.", "Povedz to isté slovo ako iný hráč: získate body a končíte. Čím skôr, tým viac. Za úvodné slovo body nie sú."],
  synonymShare: ["Where synonyms count, they score {}.", "Si valen los sinónimos, puntúan el {}.", "Quand les synonymes comptent, ils rapportent {}.", "Wo Synonyme zählen, bringen sie {}.", "Se valgono i sinonimi, danno il {}.", "Quando sinônimos contam, valem {}.", "Als synoniemen tellen, leveren ze {} op.", "Jeśli synonimy się liczą, dają {}.", "Ak platia synonymá, dávajú {}."],
  timeLimit: ["A level lasts {} s. Miss two in a row, and you lose your seat.", "Un nivel dura {} s. Si te saltas dos seguidos, pierdes tu sitio.", "Un niveau dure {} s. Si vous en manquez deux de suite, vous perdez votre place.", "Eine Stufe dauert {} s. Wer zwei in Folge verpasst, verliert den Platz.", "Un livello dura {} s. Se ne salti due di fila, perdi il posto.", "Um nível dura {} s. Se perder dois seguidos, você perde o lugar.", "Een niveau duurt {} s. Mis je er twee op rij, dan ben je je plek kwijt.", "Poziom trwa {} s. Kto opuści dwa z rzędu, traci miejsce.", "Úroveň trvá {} s. Kto vynechá dve po sebe, stráca miesto."],
  dropped: ["You missed two levels in a row, and lost your seat.", "Te saltaste dos niveles seguidos y perdiste tu sitio.", "Vous avez manqué deux niveaux de suite et perdu votre place.", "Du hast zwei Stufen in Folge verpasst und deinen Platz verloren.", "Hai saltato due livelli di fila e hai perso il posto.", "Você perdeu dois níveis seguidos e ficou sem lugar.", "Je hebt twee niveaus op rij gemist en bent je plek kwijt.", "Dwa poziomy z rzędu minęły bez twojego słowa, więc tracisz miejsce.", "Dve úrovne po sebe prešli bez tvojho slova, a tak strácaš miesto."],
  unknownCode: ["No open game has that code.", "Ninguna partida abierta tiene ese código.", "Aucune partie ouverte n’a ce code.", "Kein offenes Spiel hat diesen Code.", "Nessuna partita aperta ha quel codice.", "Nenhum jogo aberto tem esse código.", "Geen open spel heeft die code.", "Żadna otwarta gra nie ma tego kodu.", "Žiadna otvorená hra nemá tento kód."],
  EXACT: ["same word", "misma palabra", "même mot", "gleiches Wort", "stessa parola", "mesma palavra", "zelfde woord", "to samo słowo", "rovnaké slovo"],
  WORD_FORM: ["forms of one word", "formas de una palabra", "formes d’un même mot", "Formen eines Wortes", "forme della stessa parola", "formas da mesma palavra", "vormen van één woord", "formy jednego słowa", "tvary jedného slova"],
  JUDGE: ["synonyms, says the judge", "sinónimos, según el juez", "synonymes, selon le juge", "Synonyme laut Jury", "sinonimi, secondo il giudice", "sinônimos, segundo o juiz", "synoniemen volgens de jury", "synonimy według sędziego", "synonymá podľa rozhodcu"],
  NOT_ENOUGH_PLAYERS: ["It takes two players.", "Hacen falta dos jugadores.", "Il faut deux joueurs.", "Es braucht zwei Spieler.", "Servono due giocatori.", "São precisos dois jogadores.", "Er zijn twee spelers nodig.", "Potrzeba dwóch graczy.", "Treba dvoch hráčov."],
  LEVEL_CLOSED: ["Too late for that level.", "Demasiado tarde para ese nivel.", "Trop tard pour ce niveau.", "Zu spät für diese Stufe.", "Troppo tardi per quel livello.", "Tarde demais para esse nível.", "Te laat voor dat niveau.", "Za późno na ten poziom.", "Na túto úroveň je neskoro."],
  REPEATED_WORD: ["That word has been shown. Think of another.", "Esa palabra ya salió. Piensa en otra.", "Ce mot est déjà sorti. Trouvez-en un autre.", "Das Wort war schon dran. Nimm ein anderes.", "Quella parola è già uscita. Pensane un’altra.", "Essa palavra já saiu. Pense em outra.", "Dat woord is al geweest. Bedenk een ander.", "To słowo już było. Wymyśl inne.", "To slovo už bolo. Vymysli iné."],
  LENGTH: ["Type a word.", "Escribe una palabra.", "Écrivez un mot.", "Gib ein Wort ein.", "Scrivi una parola.", "Escreva uma palavra.", "Typ een woord.", "Wpisz słowo.", "Napíš slovo."],
};

export const wordsIn = (language) => roomWords(language, WORDS);

export const preferredLanguage = () =>
  navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => LANGUAGES.includes(code)) ?? "en";
