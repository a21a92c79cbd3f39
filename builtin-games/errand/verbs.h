! The standard verbs, and the many ways in which a player might ask, pay, knock or queue.

! Whom a command means when it names nobody.
[ Company;
  if (location.host && location.host in location) return location.host;
  return nothing;
];

! Whether any word of the command is a name of the thing.
[ Mentions thing i;
  for (i = 1 : i <= num_words : i++) if (WordInProperty(WordValue(i), thing, name)) rtrue;
  rfalse;
];

! TAKE ALL leaves other people's things alone: a theft has to be meant.
[ ChooseObjects thing code;
  if (code == 2 || action_to_be ~= ##Take) return 0;
  if (thing notin player && (thing has moved || thing == purse or list or hat)) return 1;
  return 2;
];

! What COLLECT may simply pick up. Anything else it asks for.
[ Loose; return noun has moved || noun == purse or list or hat or onions or apples; ];

[ Nobody; "There is nobody here to answer."; ];

[ TalkSub; "You get no answer."; ];
[ ChatSub; if (Company()) <<Talk (Company())>>; Nobody(); ];
! Pell and the doctor can be called to from outside.
[ AbsentSub;
  if ((location == Lane && Mentions(Pell)) || (location == WaitingRoom && Mentions(doctor))) <<Chat>>;
  "You can't see any such person.";
];
[ DealSub; "You get no answer."; ];
[ ShopSub; if (Company()) <<Deal (Company())>>; if (location == Lane or WaitingRoom) <<Chat>>; Nobody(); ];
[ HandSub; if (Company()) <<Give noun (Company())>>; "There is nobody here to take it."; ];
[ HelpSub; "You can't see how to help."; ];
[ OfferHelpSub; if (Oakes in location && Oakes hasnt general) <<Help Oakes>>; <<Hint>>; ];
[ ThankSub; if (noun == nothing && Company()) <<Thank (Company())>>; Nobody(); ];
[ ApologiseSub; Nobody(); ];
[ ThreatenSub; "That achieves nothing."; ];
[ KnockSub; "Nobody answers."; ];
[ RingSub; "There is nothing here to ring."; ];
[ UseSub; if (noun in player && Company()) <<Give noun (Company())>>; "You can't see how to use that here."; ];
[ UnavailableSub; "That isn't possible in this story."; ];

[ BargeSub;
  if (noun == nothing && location == PostOffice) <<Barge queue>>;
  if (noun == nothing && location == WaitingRoom) <<Barge surgery_door>>;
  if (noun ofclass Person) <<Push noun>>;
  "Nothing is in your way.";
];

Include "Grammar";

! The parser fills in the rest of a line that the command only begins, so each verb's shortest lines come first.

! Talking
Extend 'ask' replace
  * -> Chat
  * creature -> Talk
  * creature 'for' topic -> Deal
  * creature topic -> Talk
  * 'for' topic -> Shop
  * 'about' topic -> Chat
  * topic -> Absent;
Extend 'tell' replace * creature -> Talk * creature topic -> Talk * 'about' topic -> Chat * topic -> Absent;
Extend 'answer' replace
  * -> Chat
  * 'sorry' -> Sorry
  * 'sorry' 'to' creature -> Apologise
  * 'thanks' -> Thank
  * 'at' creature -> Threaten
  * 'to'/'with' creature -> Talk
  * topic -> Chat;
Verb 'talk' 'chat' 'greet' 'hello' 'hi' 'call'
  * -> Chat
  * creature -> Talk
  * 'to'/'with' creature -> Talk
  * 'to'/'with' creature topic -> Talk
  * 'to'/'with' topic -> Absent
  * topic -> Chat;
Verb 'thank' 'thanks' * -> Thank * 'you' -> Thank * creature -> Thank;
Verb 'apologise' 'apologize' * -> Sorry * 'to' creature -> Apologise;
Verb 'threaten' 'insult' 'bully' 'scare' 'mock' * creature -> Threaten * creature 'with' noun -> Threaten;
Verb 'help' 'assist' 'aid' * -> OfferHelp * noun -> Help * noun topic -> Help;
Verb meta 'hint' 'hints' * -> Hint;

! Buying and giving
Extend 'buy' replace * -> Shop * topic -> Shop;
Verb 'order' 'request' = 'buy';
Extend only 'pay' replace * -> Shop * creature -> Deal * topic -> Shop;
Verb 'tip' 'donate' = 'pay';
Extend 'give' replace
  * creature -> Deal
  * held -> Hand
  * multiheld 'to' creature -> Give
  * creature held -> Give reverse
  * 'back'/'over' held -> Hand
  * held 'back' 'to' creature -> Give
  * held 'for' topic -> Hand;
Verb 'hand' 'return' 'deliver' 'swap' 'trade' = 'give';
Extend 'show' first * held -> Hand;
Verb 'use' * noun -> Use * held 'on'/'with' creature -> Give;

! Taking
Extend 'take' replace * multi -> Take * 'off' held -> Disrobe * noun 'from'/'off' noun -> Take;
Extend 'get' replace * multi -> Take * 'out' -> Exit * 'in'/'into'/'on' noun -> Enter * noun 'from'/'off' noun -> Take;
Extend 'pick' * multi -> Take * noun 'from'/'off' noun -> Take;
Verb 'steal' 'snatch' 'grab' 'pinch' 'nick' 'gather' 'fetch' 'rescue'
  * noun -> Take
  * noun 'from'/'off' noun -> Take;
Verb 'collect' * noun=Loose -> Take * topic -> Shop;
Verb 'rob' 'pickpocket' 'rummage' 'rifle' * noun -> Search * 'in'/'through' noun -> Search;
Extend 'eat' replace * noun -> Eat;

! Doors and queues
Verb 'knock' 'rap' 'tap' * -> Knock * noun -> Knock * 'on'/'at' noun -> Knock;
Verb 'ring' * -> Ring * noun -> Ring;
Extend 'wait' * topic -> Wait;
Verb 'queue' 'join' * -> Wait * topic -> Wait;
Extend 'stand' * 'in' topic -> Wait;
Extend 'sit' first * -> Wait * 'down' -> Wait;
Verb 'barge' 'elbow' * -> Barge * 'in' -> Barge * noun -> Barge * 'in'/'into'/'past'/'through' noun -> Barge;
Extend 'push' * 'in' -> Barge * 'in'/'into'/'past'/'through' noun -> Barge;
Verb 'shove' = 'push';
Extend 'cut' * 'in' -> Barge * 'in'/'into' noun -> Barge;
Extend 'jump' * noun -> JumpOver;
Extend 'unlock' first * noun -> Open;
Extend 'go' * 'to' noun -> Enter;
Verb 'visit' * noun -> Enter;
Extend 'leave' first * -> Exit;
Extend 'swim' * topic -> Swim;

! Laying hands on things
Extend 'attack' * noun 'with' noun -> Attack;
Verb 'kick' 'slap' 'stab' 'beat' 'strike' 'hurt' = 'attack';
Verb 'pet' 'pat' 'stroke' * noun -> Touch;

! Nothing may write a file, turn back time or change how rooms are described.
Extend 'save' replace * -> Unavailable;
Extend 'restore' replace * -> Unavailable;
Extend 'restart' replace * -> Unavailable;
Extend 'script' replace * -> Unavailable;
Extend 'noscript' replace * -> Unavailable;
Extend 'recording' replace * -> Unavailable;
Extend 'replay' replace * -> Unavailable;
Extend 'verify' replace * -> Unavailable;
Extend 'brief' replace * -> Unavailable;
Extend 'superbrief' replace * -> Unavailable;
Extend 'normal' replace * -> Unavailable;
Extend 'notify' replace * -> Unavailable;
Extend only 'undo' replace * -> Unavailable;
Extend only 'die' 'q//' replace * -> Unavailable;
