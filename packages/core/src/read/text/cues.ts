/** Every word that the reader heeds, by language. Where the layout of a reply can decide, a rule on layout does. */
interface Cues {
  /** In the sentence that leads to a value: it only shows what one looks like. `^` is the sentence's start. */
  readonly example: RegExp;
  /** There too: it holds for a case that is not the one at hand. */
  readonly supposition: RegExp;
  /** The model lacks, or asks for, what it needs. With a `conditional`, that makes a supposition. */
  readonly unable: RegExp;
  readonly conditional: RegExp;
  /** After any of those: the real thing comes now. */
  readonly realAnswer: RegExp;
  /** Begins a sentence after the value, and says that it is made up. */
  readonly disclaimer: RegExp;
  /** Begins a sentence after the value, and takes it back. */
  readonly withdrawal: RegExp;
  /** An exclamation that takes it back unless a `confirmation` follows. */
  readonly halt: RegExp;
  readonly confirmation: RegExp;
  /** One that takes it back only if an `error` follows, and no `condition`. */
  readonly hesitation: RegExp;
  readonly error: RegExp;
  readonly condition: RegExp;
  /** Before a later value: it replaces an earlier one. */
  readonly correction: RegExp;
  /** Leads to the reply's last word on the question, as in "the answer is". */
  readonly conclusion: RegExp;
  /** These three make a sentence such as "so the total is 15, not 12". */
  readonly filler: RegExp;
  readonly copula: RegExp;
  readonly negation: RegExp;
  readonly contrast: RegExp;
  /** The model is still thinking. */
  readonly deliberation: RegExp;
  /** A word that ends no sentence. */
  readonly dangling: RegExp;
  readonly signOff: RegExp;
  /** A label or a tag for the answer, and one for words about it. Neither names a piece of data. */
  readonly answerLabel: RegExp;
  readonly remarkLabel: RegExp;
  /** A word that leads straight to a value, and one that leads to a citation. */
  readonly introduction: RegExp;
  readonly citation: RegExp;
  /** Speaks of a form to fill. */
  readonly form: RegExp;
  /** In a comment: it stands for data that was left out. */
  readonly omission: RegExp;
  /** That too, on its own line or at a list's end. Beside a member it may describe the value, as in `3.14, // truncated`. */
  readonly closingOmission: RegExp;
  /** Begins a word without quotes that stands for further items, as in `["oak", etc.]`. */
  readonly moreItems: RegExp;
  /** In brackets of its own after an item, as in `[1, [truncated]]`. */
  readonly cutMark: RegExp;
}

const anyOf = (...patterns: readonly RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"));

const LATIN_SCRIPT: Record<string, Partial<Cues>> = {
  english: {
    example: anyOf(
      /^(?:dummy|mock|fake|demo|sample|placeholder) \w+:|as a demo|(?:see|show(?: you)?) the (?:shape|format|structure)|an? (?:wrong|bad|invalid|typical) (?:answer|response|reply|output)|(?:do not|don['’]t) use this/,
      /for (?:example|instance|illustration)|e\.g|hypothetical\w*|to illustrate|purely illustrative|for demonstration/,
      /(?:an?|some|one|the following) (?:\w+ )?(?:example|template|illustration|mock-?up)(?!-)|(?:is|'s) the example|this example:/,
      /^(?:example|template)|a sample(?::| of (?:what|how))|^sample\W*$|(?:use|follow|fill in) this template\W*$/,
      /(?:an?|some|with|using|used|is|'s) (?:mock|dummy|fake|made-up|invented|fictional|fictitious|imaginary|illustrative|placeholder) (?:data|values|output|response|reply|answer|result|json|example)/,
      /(?:format|shape|structure) would be|(?<!(?:following|using|per|matching|on) (?:the|your) )(?:example|sample) (?:output|response|reply|answer|json|format|payload|only)/,
      /(?:valid|typical) \w+ (?:looks (?:\w+ )?like|(?:would|might) be)|(?:something like|such as|along the lines of)\W*$/,
      /(?<!(?:in|into|to|using|following|with|per|matching) (?:the|your) )(?:expected|required) (?:format|shape|structure)(?: is| was|:)/,
      /^please .*(?:this|following) (?:format|shape|structure)|I(?: have|['’]ve)? (?:made up|invented) (?:some|the|these)/,
    ),
    supposition: anyOf(
      /^(?:let['’]s|let us) (?:assume|suppose)|my (?:first|initial) (?:thought|guess|instinct)|I (?:almost|nearly|was going to)|one (?:would|might|could)/,
      /(?:would|might|could|should|may) look (?:\w+ )?like|^(?:suppos(?:e|ing)|imagine|picture|pretend|in theory|let['’]s (?:say|pretend|imagine)|say)(?= )/,
      /(?:if [^,;]{1,60} (?:had|were)|^had|^were) .{1,120}(?:would|['’]d|might)|would have (?:been|\w+ed|sent|written|given)/,
      /(?:would|['’]d) (?:then|normally|usually|typically|otherwise)|(?:normally|usually|typically|otherwise),? (?:\w+ ){1,3}would/,
      /^(?:once|when|as soon as|if) you .{1,80}I(?:['’]ll|['’]d| will| would)/,
    ),
    unable:
      /please (?:re)?(?:send|provide|share|attach|paste)|I(?:['’]d| would)? need the|no \w+ was (?:given|provided|attached)|I (?:can(?:not|['’]t)|could(?: not|n['’]t)|(?:do not|don['’]t) (?:have|see)|have no)|unable to|(?:is|was|are) missing|(?:not|n['’]t) (?:attached|provided)/,
    conditional: /would|I['’]d|might|could be/,
    realAnswer:
      /here(?:['’]s| is| are) (?:the|my|your)|(?:my|actual|final|real) (?:answer|result|decision|verdict)|filled(?!-in)|provided|you gave|above/,
    disclaimer: anyOf(
      /(?:(?:please )?note(?: that|\W{1,3}) ?|keep in mind that )?th(?:is|at|ese|e above|e values(?: above)?)(?: values| numbers| figures)?(?: is| are| was|['’]s) (?:(?:just|only|merely|purely|all) )?(?:an? )?(?:placeholders?(?!-)|dummy|made[- ]up|invented|fictional|illustrative|hypothetical|(?:example|sample)(?:s|[.,;)]|$| (?:values|data|only)))/,
      /(?:th(?:is|at|e above) )?is (?:just |only |merely )?an example(?! of)|(?:just |only )?(?:an )?example(?: only)?\)|I made (?:th\w+ (?:\w+ )?up|up th\w+)/,
    ),
    withdrawal: anyOf(
      /that was (?:a|my) mistake|th(?:is|at|e) (?:json|output) is (?:wrong|incorrect)|on closer (?:inspection|reading|look)|[^.\n]{0,100}the above (?:no longer|does not|doesn['’]t) (?:appl|hold|stand)\w*/,
      /(?:correction|edit)\W{0,2}[:,]|(?:scratch|scrap|strike|cancel|forget) that|(?:thinking|looking) (?:about|at) (?:it|this) (?:more|again)|never ?mind|on second thoughts?|I (?:take (?:that|it|this) back|retract|withdraw|stand corrected)/,
      /(?:please )?(?:ignore|disregard|discard|do(?: not|n['’]t) use) (?:th(?:at|is)[.,;!]|th(?:e|at) (?:above|json|previous)|my (?:previous|last|answer))/,
      /(?:the above|(?:the|that|my) (?:json|answer|value|output|result) above|my (?:\w+ )?answer)(?:['’]s| is| was) (?:wrong|incorrect|not right)/,
      /(?:here(?:['’]s| is) (?:the|an?|my) )?(?:corrected|updated|revised|fixed)(?: \w+){0,2}:\W*$|I (?:made an? (?:mistake|error)|was wrong|miscounted|miscalculated|misread)/,
    ),
    halt: /(?:ah|oh),? no|(?:(?:but|oh|no),? )?wait(?: a \w+| no)?|w?h?oops|hold on|hang on|my (?:mistake|bad)/,
    confirmation:
      /(?<!(?:not|n['’]t) )(?:yes|(?:is|are|['’]s|looks) (?:correct|right|fine)|holds|checks out)/,
    hesitation: /actually|sorry(?! for| about)|apologies|hmm+|no|nope|on reflection|looking again/,
    error:
      /should (?:be(?! \w+ed| told| sent)|have been|read)|make (?:that|it)|change \S+ to|(?:that|this|it|above|answer)(?:['’]s| is| was) (?:wrong|incorrect|not (?:right|correct))|(?:isn|can)['’]t (?:be )?right|I (?:meant|mis\w+|forgot|overlooked|made an? (?:mistake|error))/,
    correction: /correct(?:ion|ed)|actually|meant|wait|sorry|oops|revised/,
    condition: /if|unless|otherwise|without|would/,
    conclusion:
      /^answer\W{0,2}:|(?:the|my|our|final|correct) (?:(?:final|correct|right|actual|rounded|numerical) ){0,2}answer(?:\W{0,2}:| is| should(?: \w+)? be)|(?:final|correct) (?:result|value) (?:is|should be)/,
    filler:
      /(?:please )?note(?: that)?|update|I think|the|so|thus|therefore|hence|but|however|actually|final|correct|actual|real|right/,
    copula: /is(?: actually| really)?|(?:should|must)(?: \w+)? be/,
    negation: /not|rather than|instead of/,
    deliberation:
      /(?<!also |can )draft|at first glance|tentative\w*|let me (?!know)\w+|let['’]s|I (?:still |also )?(?:need|have) to|I should|wait|hmm+|maybe|the user|^(?:now|next)|double-check|checking/,
    dangling: /the|an?|of|and|or|but|because|which|whether|than|its|their/,
    signOff:
      /let me know|hope|feel free|happy to|anything else|thanks?|regards|cheers|good luck|enjoy|just ask/,
    answerLabel:
      /(?:final[ _-]?)?(?:answer|result|output|response|reply)|json|solution|(?:action|tool)[ _](?:input|call)|arguments|args|parameters/,
    remarkLabel:
      /notes?|reason(?:ing)?|explanation|rationale|think(?:ing)?|thoughts?|analysis|sources?|question|input|format|action|observation|confidence|step \d+/,
    introduction: /is|are|be|was|were|returns?|gives?|get|list|array/,
    citation: /sources?|references?|refs?|citations?|see/,
    form: /template|format|layout|structure|skeleton|schema|placeholders?|fill|replace/,
    omission: anyOf(
      /^(?:(?:etc|and so on)(?:\W*$| for|\.\.)|(?:the )?rest of the|(?:and |plus )?\d+ (?:more|others)\W*$)/,
      /^(?:and|plus) \d+ (?:more|other)(?: \w+){1,2}\W*$/,
      /^(?:\w+ )?(?:more|other|remaining|additional)(?: \w+){0,2}?(?:\.\.\.|…| omitted| here\W*$| (?:would|will) go| follows?\W*$)/,
      /^(?!no )(?:\w+ ){0,2}(?:more|other|remaining|additional|similar)(?: \w+){0,2}? (?:items|entries|rows|records|results|elements|objects|lines)(?:\W*$| (?:follow|go|here|not shown|(?:are )?(?:similar|the same|omitted|left out)))/,
      /^add (?:more|other|additional) .{0,40}(?:as|if) (?:needed|required|necessary)/,
      /for brevity|(?:more|rest|others)(?:\.\.\.|…| omitted)/,
    ),
    closingOmission: anyOf(
      /^(?:(?:list|output|rest) )?(?:snip(?:ped)?|truncated|abridged|continue[sd]?|cont'd)(?:\W*$| for (?:length|space))/,
      /^(?:continue|repeat|same|similarly)(?: \w+){0,3} for (?:all|each|every|the (?:other|rest|remaining)|other|remaining)/,
      /^\d+ more(?: \w+){1,2}\W*$|(?:\d+|fields|keys|items|rows|entries) (?:are )?(?:omitted|skipped|not shown|left out)\W*$/,
    ),
    moreItems: /etc\.?$|and so on|(?:and|plus) \d+ (?:more|others)|\d+ more$/,
    cutMark: /truncated|omitted|snip|continued/,
    contrast: /but|though|however|yet/,
  },
  spanish: {
    example:
      /una plantilla|a modo de|por ejemplo|p\. ?ej|(?:un|de|como) ejemplo|^ejemplo|hipot[eé]tic\S+|(?:datos|valores) (?:ficticios|inventados)|algo (?:as[ií]|como)/,
    supposition:
      /supongamos|imagin(?:a|emos) que|si (?:\S+ ){0,3}(?:tuviera|hubiera|fuera)|se ver[ií]a|podr[ií]a (?:ser|verse)/,
    unable: /env[ií][ae]me|me falta|no (?:tengo|veo|puedo|pude|he recibido)/,
    conditional: /ser[ií]a|(?:devolver|responder|enviar|quedar|tendr)[ií]a/,
    realAnswer: /aqu[ií] (?:est[aá]|tienes?) (?:el|la)|(?:respuesta|resultado) (?:final|real)/,
    disclaimer:
      /(?:est[eo]s? )?(?:(?:es|son) s[oó]lo|s[oó]lo es) (?:un )?ejemplos?|(?:los|estos) (?:datos|valores) son (?:ficticios|inventados|de ejemplo)/,
    withdrawal:
      /correcci[oó]n ?:|me (?:equivoqu[eé]|he equivocado|retracto)|(?:ignor|olvid)[ae] (?:eso|lo anterior|(?:la|mi) respuesta)|pens[aá]ndolo (?:bien|mejor)|rectifico|mejor dicho/,
    halt: /(?:ah|ay|oh),? no|esper[ae]|un momento|ups|uy/,
    confirmation: /sí|(?<!no )es correct[oa]/,
    hesitation: /perd[oó]n|lo siento|disculp[ae]|en realidad/,
    error: /no es correct[oa]|es incorrect[oa]|est[aá] mal|deber[ií]a ser|me equivoqu[eé]|quise decir/,
    condition: /si/,
    conclusion: /respuesta (?:final |correcta )?es|resultado (?:final|correcto) es/,
    filler: /el|la|por lo tanto|así que|en realidad|correct[oa]/,
    copula: /es|deber[ií]a ser/,
    negation: /no/,
    deliberation: /borrador|a primera vista|tengo que|necesito|debo|el usuario/,
    dangling: /el|la|los|las|del?|que|y|una?|pero|porque/,
    signOff: /espero|av[ií]s[ae]me|dime|no dudes?|saludos|gracias|algo m[aá]s/,
    answerLabel: /respuesta|resultado|salida/,
    remarkLabel: /nota|explicaci[oó]n|razonamiento|fuente/,
    closingOmission:
      /^y (?:as[ií] sucesivamente|(?:l[oa]s )?dem[aá]s|\d+ (?:\S+ )?m[aá]s)|^(?:el )?resto de|omitid[oa]s|por brevedad/,
    contrast: /pero|sin embargo/,
    correction: /en realidad/,
    moreItems: /y as[ií] sucesivamente|y \d+ m[aá]s/,
  },
  portuguese: {
    example: /por exemplo|(?:um|de|como) exemplo|^exemplo|(?:dados|valores) fict[ií]cios|algo assim/,
    supposition: /suponha(?:mos)?|supondo|se (?:\S+ ){0,3}(?:tivesse|fosse|houvesse)|poderia (?:ser|ficar)/,
    unable: /n[aã]o (?:tenho|posso|consigo|consegui|recebi)/,
    conditional: /ficaria|retornaria/,
    realAnswer: /aqui est[aá] [oa]|resposta (?:final|real)/,
    disclaimer:
      /(?:is[st]o |este )?é (?:apenas|s[oó]) um exemplo|(?:os|estes|esses) (?:dados|valores) s[aã]o fict[ií]cios/,
    withdrawal:
      /corre[cç][aã]o ?:|(?:eu )?(?:errei|me enganei)|enganei-me|desconsidere|ignore (?:isso|a resposta)|pensando (?:bem|melhor)/,
    halt: /opa|ops|pera[ií]/,
    confirmation: /sim|(?<!n[aã]o )est[aá] (?:corret|cert)[oa]/,
    hesitation: /desculp[ae]|na verdade|n[aã]o/,
    error: /est[aá] (?:errad|incorret)[oa]|n[aã]o est[aá] (?:cert|corret)[oa]|deveria ser|errei|me enganei/,
    conclusion: /resposta (?:final |correta )?é/,
    filler: /o|portanto|na verdade|corret[oa]/,
    copula: /é|deveria ser/,
    negation: /não/,
    deliberation: /rascunho|preciso|o usu[aá]rio/,
    dangling: /uma?|da|dos|mas/,
    signOff: /me avise|avise-me|obrigad[oa]|à disposi[cç][aã]o|se precisar/,
    answerLabel: /resposta|sa[ií]da/,
    remarkLabel: /observa[cç][aã]o|explica[cç][aã]o|fonte/,
    closingOmission: /^e (?:assim por diante|mais \d+|(?:os )?demais)|^(?:o )?restante d[oa]s|por brevidade/,
    contrast: /mas|porém/,
    correction: /na verdade/,
    moreItems: /e assim por diante|e mais \d+$/,
  },
  french: {
    example:
      /un modèle|^modèle|par exemple|(?:un |d['’])exemple|^exemple|hypoth[eé]tique|(?:donn[eé]es|valeurs) fictives|à titre (?:indicatif|d['’]illustration)|quelque chose comme/,
    supposition: /supposons|imaginons|si j['’]avais|ressemblerait|pourrait (?:être|ressembler)|aurait été/,
    unable: /il me manque|(?:r)?envoyez-moi|je n['’]ai pas|je ne (?:peux|vois) pas/,
    conditional: /serait|(?:renverr|répondr|enverr|donner)ai[st]/,
    realAnswer: /voici (?:le|la|ma|votre)|r[eé]ponse (?:finale|r[eé]elle)/,
    disclaimer:
      /(?:ce(?:ci)? n['’]est qu['’]|ceci est (?:juste )?|c['’]est juste |il s['’]agit (?:\S+ )?d['’])un exemple|(?:ces|les) (?:donn[eé]es|valeurs) sont fictives/,
    withdrawal:
      /(?:correction|rectification) ?:|je me suis tromp[eé]e?|(?:ignore|oublie)z? (?:cela|ça|ce qui pr[eé]c[eè]de|(?:ma|la|cette) r[eé]ponse)|je retire|r[eé]flexion faite/,
    halt: /(?:ah|oh),? non|attend(?:s|ez)|oups|un instant|au temps pour moi/,
    confirmation: /oui|c['’]est (?:correct|bon|juste)/,
    hesitation: /pardon|d[eé]sol[eé]e?|en fait|non/,
    error:
      /est (?:faux|fausse|incorrecte?|une erreur)|n['’]est pas (?:correct|juste|bon)|devrait être|me suis tromp[eé]e?/,
    conclusion: /r[eé]ponse (?:finale |correcte )?est/,
    filler: /le|donc|en fait|bon(?:ne)?/,
    copula: /est(?: de)?|devrait être/,
    negation: /(?:et )?(?:non|pas)/,
    deliberation: /brouillon|à première vue|je dois|l['’]utilisateur/,
    dangling: /le|les|du|des|et|une|mais|dont/,
    signOff: /n['’]h[eé]site[zs]?|j['’]espère|dites-moi|dis-moi|cordialement|merci|bonne journée|autre chose/,
    answerLabel: /r[eé]ponse|r[eé]sultat|sortie/,
    remarkLabel: /remarque|explication|raisonnement/,
    closingOmission:
      /^et (?:ainsi de suite|\d+ autres)|^\d+ autres|^(?:le )?reste des|omis(?:es)?\W*$|par souci de (?:bri[eè]vet[eé]|concision)/,
    contrast: /mais|cependant/,
    correction: /en fait/,
    moreItems: /et ainsi de suite|et \d+ autres/,
  },
  german: {
    example:
      /ein muster|^muster\S*|(?:zum|ein|als) beispiel|z\. ?b|beispiels?(?:weise|haft\S*|ausgabe|antwort|daten|werte)|^beispiel|hypothetisch\S*|(?:fiktive|erfundene)n? (?:daten|werten?)/,
    supposition:
      /^angenommen|nehmen wir an|^hätte|wenn .{1,60} (?:hätte|wäre)|(?:könnte|würde) .{0,60}aussehen|sähe/,
    unable: /bitte (?:senden|schicken)|(?:habe|kann|konnte) (?:\S+ ){0,4}(?:keinen?|nicht)|fehlt/,
    conditional: /wäre|würde|könnte/,
    realAnswer: /hier (?:ist|sind) (?:das|die|der|meine?|ihre?)|(?:endgültige|tatsächliche) antwort/,
    disclaimer:
      /(?:das|dies) (?:ist|war|sind) (?:nur|lediglich|bloß) (?:ein )?beispiel\S*|die(?:se)? (?:daten|werte) sind (?:frei )?(?:erfunden|fiktiv)/,
    withdrawal:
      /(?:korrektur|berichtigung) ?:|ich habe mich (?:geirrt|vertan|verrechnet)|(?:bitte )?(?:ignorier(?:e|en sie)|vergiss|vergessen sie) (?:das|die (?:obige|antwort))|ich nehme (?:das|es) zurück/,
    halt: /(?:ach|oh),? nein|moment(?: mal)?|warten?(?: mal| sie)?|halt|hoppla|mein fehler/,
    confirmation: /ja|(?:stimmt|passt)(?! (?:so )?nicht)|ist (?:korrekt|richtig)/,
    hesitation: /entschuldigung|nein|eigentlich/,
    error: /stimmt (?:so )?nicht|(?:ist|war) (?:falsch|nicht (?:richtig|korrekt))|müsste|ich meinte/,
    condition: /wenn|falls/,
    conclusion: /antwort (?:ist|lautet)|(?:richtige |end)ergebnis (?:ist|lautet)/,
    filler: /der|die|das|also|richtige|korrekte/,
    copula: /ist|beträgt|lautet/,
    negation: /nicht|statt/,
    deliberation: /entwurf|auf den ersten blick|ich muss|muss ich|der (?:be)?nutzer/,
    dangling: /der|die|dem|den|und|oder|aber|dass|weil|eine[mnr]?/,
    signOff: /bescheid|ich hoffe|gerne?|grüßen?|danke|viel erfolg|melden? (?:sie )?[sd]ich/,
    answerLabel: /antwort|ergebnis|ausgabe/,
    remarkLabel: /hinweis|anmerkung|begründung|erklärung|quelle/,
    closingOmission:
      /^(?:usw|und so (?:weiter|fort))|^(?:und )?\d+ weitere|^(?:weitere|restliche) (?:Eintr[aä]ge|Zeilen|Elemente|Felder)|ausgelassen\W*$/,
    contrast: /aber|doch|allerdings/,
    correction: /eigentlich/,
    moreItems: /usw\.?$|und so weiter|und \d+ weitere/,
  },
  italian: {
    example:
      /un modello|(?:ad|per|un|di|come) esempio|^esempio|ipotetic\S+|(?:dati|valori) (?:fittizi|inventati)|qualcosa (?:come|del genere)/,
    supposition:
      /supponiamo|immaginiamo|se (?:\S+ ){0,3}(?:avessi|avesse|fosse)|potrebbe (?:essere|apparire)/,
    unable: /non (?:ho|posso|riesco)/,
    conditional: /sarebbe|restituirei|risponderei/,
    realAnswer: /ecco (?:il|la)|risposta (?:finale|reale)/,
    disclaimer:
      /(?:questo )?è (?:solo|soltanto) un esempio|(?:i|questi) (?:dati|valori) sono (?:fittizi|inventati)/,
    withdrawal:
      /(?:correzione|rettifica) ?:|mi (?:correggo|sono sbagliat[oa])|ho sbagliato|ignora (?:quanto|la risposta)|ripensandoci/,
    halt: /aspett[ai]|un attimo/,
    confirmation: /sì|(?<!non )è (?:corrett|giust)[oa]/,
    hesitation: /scus(?:a|i|ate)|in realtà|anzi/,
    error: /è (?:sbagliat|errat)[oa]|non è (?:corrett|giust)[oa]|dovrebbe essere|ho sbagliato/,
    conclusion: /risposta (?:finale |corretta )?è/,
    filler: /il|quindi|corrett[oa]/,
    copula: /è|dovrebbe essere/,
    deliberation: /bozza|a prima vista|devo|l['’]utente/,
    dangling: /il|di|della|che|perché/,
    signOff: /fammi sapere|spero|grazie|saluti|a disposizione/,
    answerLabel: /risposta|risultato/,
    remarkLabel: /spiegazione|ragionamento/,
    closingOmission: /^(?:ecc|e cos[iì] via)\W*$|^(?:e )?altr[ie] \d+|omess[ie]|per brevit[aà]/,
    contrast: /ma|però|tuttavia/,
    correction: /in realtà/,
    moreItems: /ecc\.$|e cos[iì] via/,
  },
  dutch: {
    example:
      /bijvoorbeeld|bijv|(?:een|als) voorbeeld|^voorbeeld\S*|ter illustratie|fictieve (?:gegevens|waarden)/,
    supposition: /^stel(?: dat|,)|zou .{0,60}(?:uitzien|kunnen zijn)/,
    unable: /ik (?:heb geen|kan (?:\S+ ){0,3}niet)/,
    conditional: /zou/,
    realAnswer: /hier is (?:het|de|mijn)/,
    disclaimer:
      /(?:dit|dat) is (?:slechts|maar|alleen) een voorbeeld|de(?:ze)? (?:gegevens|waarden) zijn (?:verzonnen|fictief)/,
    withdrawal:
      /correctie ?:|ik (?:heb me vergist|vergiste me)|negeer (?:dat|dit|het bovenstaande)|bij nader inzien/,
    halt: /wacht(?: even)?|oeps|mijn fout/,
    confirmation: /klopt(?! niet)/,
    hesitation: /nee|eigenlijk|excuses/,
    error: /klopt niet|is (?:fout|onjuist|verkeerd)|moet \S+ zijn/,
    conclusion: /antwoord is/,
    filler: /de|het|dus|juiste/,
    negation: /niet/,
    deliberation: /ik moet|moet ik|de gebruiker/,
    dangling: /het|een|van|maar|omdat/,
    signOff: /laat (?:het )?(?:me |maar )?weten|ik hoop|groet(?:en)?|bedankt/,
    answerLabel: /antwoord|resultaat|uitvoer/,
    remarkLabel: /opmerking|toelichting|uitleg/,
    closingOmission: /^(?:enz|enzovoort)\W*$|^en nog \d+|weggelaten\W*$/,
    contrast: /maar|echter/,
    moreItems: /enz\.$|enzovoort/,
  },
  polish: {
    example:
      /na przykład|np\.|przykładow\S+|^przykład|(?:oto|jako) przykład|hipotetyczn\S+|fikcyjn\S+ dan\S+/,
    supposition: /załóżmy|przypuśćmy|gdyby\S*|wyglądał\S?by|m[oó]gł\S?by wyglądać/,
    unable: /nie (?:mam|mogę)/,
    conditional: /był\S?by/,
    realAnswer: /oto (?:wynik|odpowiedź)/,
    disclaimer: /to (?:jest )?(?:tylko|jedynie) przykład/,
    withdrawal: /(?:korekta|poprawka|sprostowanie) ?:|pomylił[ae]m się|zignoruj (?:to|powyższ\S+)|wycofuję/,
    halt: /chwil(?:a|eczkę|ę)|(?:za|po)?czekaj|mój błąd/,
    confirmation: /zgadza się/,
    hesitation: /przepraszam|nie|właściwie/,
    error: /to (?:jest )?(?:błąd|nieprawda|źle)|błędn\S+|niepoprawn\S+|powinn[oa] być/,
    condition: /jeśli|jeżeli/,
    conclusion: /odpowiedź to/,
    copula: /wynosi/,
    negation: /(?:a )?nie/,
    deliberation: /muszę|użytkownik/,
    dangling: /że|ale|oraz|ponieważ/,
    signOff: /daj znać|mam nadzieję|pozdrawiam|dziękuję/,
    answerLabel: /odpowiedź|wynik/,
    remarkLabel: /uwaga|wyjaśnienie/,
    closingOmission: /^(?:itd|i tak dalej)\W*$|pomini[eę]t[eo]/,
    contrast: /ale|jednak/,
    moreItems: /it[dp]\.$/,
  },
  turkish: {
    example: /örneğin|mesela|^örnek|bir örnek|örnek (?:olarak|bir|çıktı|yanıt|cevap|veri)\S*|varsayımsal/,
    supposition: /varsayalım|diyelim|olsaydı|görünebilir|görünürdü/,
    unable: /erişimim yok|erişemiyorum/,
    conditional: /olurdu|olabilir/,
    realAnswer: /[iİ]şte (?:sonuç|yanıt|cevap)/,
    disclaimer: /bu (?:sadece|yalnızca) bir örnek\S*/,
    withdrawal: /düzeltme ?:|yanılmışım|hata yaptım|(?:bunu|yukarıdakini) (?:yok say|dikkate alma)\S*/,
    halt: /bir (?:dakika|saniye)|bekle(?:yin)?|dur(?:un)?/,
    confirmation: /evet/,
    hesitation: /özür dilerim|aslında|hayır/,
    error: /yanlış\S*|hatalı|doğru değil|olmalı\S*/,
    condition: /eğer/,
    conclusion: /doğru (?:cevap|yanıt)/,
    deliberation: /taslak|kullanıcı|etmeliyim/,
    dangling: /ve|ama|çünkü|bir/,
    signOff: /umarım|bildirin|teşekkür\S*|iyi (?:günler|çalışmalar)|yardımcı/,
    answerLabel: /cevap|yanıt|sonuç|çıktı/,
    remarkLabel: /açıklama/,
    closingOmission: /^(?:vb|ve diğerleri)\W*$|\d+ (?:\S+ )?daha\W*$/,
    contrast: /ama|ancak|fakat/,
  },
  indonesian: {
    example: /misalnya|contohnya|(?:sebagai|berikut|adalah|ini) contoh|^contoh|data fiktif/,
    supposition: /misalkan|seandainya|andaikan|(?:akan|mungkin) terlihat seperti/,
    realAnswer: /berikut (?:adalah )?(?:hasil|jawaban)\S*/,
    disclaimer: /ini (?:hanya(?:lah)?|cuma) (?:sebuah )?contoh/,
    withdrawal: /(?:koreksi|ralat) ?:|saya (?:salah|keliru)|abaikan (?:itu|jawaban|yang di atas)/,
    halt: /tunggu(?: dulu| sebentar)?|sebentar/,
    confirmation: /sudah benar/,
    hesitation: /maaf|sebenarnya/,
    error: /salah(?! satu)|keliru|tidak benar|seharusnya/,
    condition: /jika|kalau/,
    conclusion: /jawaban(?:nya| yang benar| akhir(?:nya)?) adalah/,
    copula: /adalah|seharusnya/,
    negation: /bukan/,
    deliberation: /saya (?:masih )?(?:perlu|harus)/,
    dangling: /yang|dan|karena|bahwa|untuk/,
    signOff: /semoga|beri ?tahu|terima kasih|silakan/,
    answerLabel: /jawaban|hasil/,
    remarkLabel: /catatan|penjelasan/,
    closingOmission: /^(?:dst|dll|dan seterusnya)\W*$|\d+ (?:\S+ )?lainnya\W*$/,
    contrast: /tapi|tetapi|namun/,
  },
  vietnamese: {
    example: /(?<!(?:trong|từ|theo) )ví dụ(?! (?:của|trên))|chẳng hạn|dữ liệu giả/,
    supposition: /giả sử|(?:có thể|sẽ) trông như/,
    realAnswer: /đây là (?:kết quả|câu trả lời)/,
    disclaimer: /đây chỉ là (?:một )?ví dụ/,
    withdrawal: /(?:đính chính|sửa lại) ?:|tôi (?:đã )?nhầm|(?:hãy )?bỏ qua (?:kết quả|câu trả lời)/,
    halt: /khoan(?: đã)?|(?:chờ|đợi) (?:đã|chút)/,
    confirmation: /đúng rồi/,
    hesitation: /xin lỗi|thực ra/,
    error: /sai|nhầm|không đúng|phải là/,
    condition: /nếu/,
    conclusion: /(?:đáp án|câu trả lời) (?:đúng |cuối cùng )?là/,
    copula: /là/,
    negation: /không phải/,
    deliberation: /tôi cần|người dùng/,
    dangling: /và|của|nhưng|rằng/,
    signOff: /hy vọng|cho tôi biết|cảm ơn/,
    answerLabel: /kết quả|đáp án/,
    remarkLabel: /lưu ý|giải thích/,
    closingOmission: /^(?:v\.v|vân vân)\W*$|lược bỏ/,
    contrast: /nhưng|tuy nhiên/,
  },
};

const OTHER_SCRIPTS: Record<string, Partial<Cues>> = {
  russian: {
    example:
      /^образец|^шаблон|например|к примеру|для примера|в качестве примера|^пример|вот пример|образец ответа|гипотетическ\S+|вымышленн\S+ данн\S+/,
    supposition: /предположим|допустим|если бы|выглядел\S? бы|(?:мог\S{0,2} бы|может) выглядеть/,
    unable: /пришлите|не могу|нет доступа|не вижу/,
    conditional: /бы/,
    realAnswer: /вот (?:результат|ответ)|(?:итоговый|окончательный) (?:ответ|результат)/,
    disclaimer: /это (?:всего |только |просто )?(?:лишь )?пример|(?:эти )?(?:данные|значения) вымышлен\S+/,
    withdrawal:
      /(?:исправление|поправка) ?:|я ошиб(?:ся|лась)|(?:про)?игнорируй(?:те)? (?:это|ответ|предыдущ\S+)|беру свои слова/,
    halt: /(?:ах|ой|хотя),? нет|стоп|(?:подожди|погоди|постой)(?:те)?|ой|минутку|моя ошибка/,
    confirmation: /да|вс[её] (?:верно|правильно)/,
    hesitation: /(?:извини|прости)(?:те)?|нет|на самом деле|хотя/,
    error: /не ?верн\S+|неправильн\S+|ошиб\S+|не так|должн[оа] быть/,
    condition: /если/,
    conclusion: /(?:правильный|верный|итоговый|окончательный) ответ/,
    copula: /равн[оа]|равен|составляет/,
    negation: /(?:а )?не/,
    deliberation: /черновик|на первый взгляд|(?:нужно|надо) (?:ещ[её] )?провер\S+|пользователь/,
    dangling: /и|но|что|в|на|если|котор\S+/,
    signOff: /дай(?:те)? знать|надеюсь|обращай(?:тесь|ся)|спасибо|удачи|пишите/,
    answerLabel: /ответ|результат|вывод/,
    remarkLabel: /примечание|пояснение|источник/,
    closingOmission: /^и (?:так далее|т\. ?д|ещ[её] \d+)|^ещ[её] \d+|^остальные|опущены/,
    contrast: /но|однако/,
    correction: /на самом деле/,
    moreItems: /и т\. ?[дп]\.?$|и так далее/,
  },
  chinese: {
    example:
      /比方|[仅僅]供[参參]考|模板[:：如]|例如|比如|譬如|[举舉][个個]?例|(?:示例|[样樣范範]例|例子)(?:如下|[输輸]出|[数數][据據]|格式)?\s*(?:[:：]|$)|一[个個](?:示例|例子)|[虚虛][构構]的/,
    supposition: /假如|^假[设設]|可能(?:是[这這][样樣]|如下|[会會]是)|[类類]似(?:于|[这這][样樣])/,
    unable: /[请請](?:重新)?(?:提供|[发發]送)|[无無]法|[没沒]有收到/,
    conditional: /如果|就[会會]/,
    realAnswer: /(?:最[终終]|[实實][际際])的?(?:答案|[结結]果)/,
    disclaimer:
      /(?:注意?[:：，]\s*)?(?:[这這]|以上|上述).{0,6}(?:[只仅僅][是为為供]|[为為是]).{0,4}(?:示例|例子|[虚虛][构構])/,
    withdrawal:
      /(?:更正|[纠糾]正|修正)(?:一下)?[:：，]|我(?:搞|弄|算|看|写|寫)[错錯]|[请請]?忽略(?:上面|以上|上述|之前)|(?:上面|以上|上述)的?(?:答案|[结結]果)(?:有[误誤]|不[对對]|是[错錯])|撤回/,
    halt: /等等|等一下|不[对對]|慢[着著]|哎呀/,
    confirmation: /[没沒][错錯]|[没沒][问問][题題]|是正[确確]的/,
    hesitation: /抱歉|[对對]不起|其[实實]|不好意思|不/,
    error: /[错錯]了|有[误誤]|不[对對]|不正[确確]|是[错錯]|[应應][该該]?[是为為]/,
    condition: /如果|如有|若/,
    conclusion: /答案(?:[应應][该該]?)?[是为為]/,
    filler: /所以|因此/,
    copula: /(?:[应應][该該]?)?[是为為]/,
    negation: /而?不是/,
    deliberation: /草稿|初步|我需要|[让讓]我|用[户戶]|[还還](?:要|需)/,
    dangling: /如果|因[为為]|但是|而且|和/,
    signOff: /希望|如有|如需|告[诉訴]我|[谢謝]{2}|[随隨][时時]/,
    answerLabel: /答案|[结結]果|[输輸]出|回答/,
    remarkLabel: /[说說]明|注意?|[备備]注|解[释釋]|理由|思考/,
    closingOmission: /省略|以此类推|^(?:其余|其餘|更多)|^还有 ?\d+/,
    contrast: /但是|不[过過]|可是/,
    moreItems: /等等$/,
  },
  japanese: {
    example:
      /[はの]例(?:です|[:：])|例えば|たとえば|(?:^|出力|回答|応答|記入|一)例(?:です|は|を|\s*[:：]|$)|例として|サンプル(?:です|\s*[:：])|架空の|ダミー/,
    supposition: /仮に|だとしたら|と仮定/,
    realAnswer: /(?:最終的な|実際の)(?:回答|結果)/,
    disclaimer: /(?:これ|上記|以上)ら?は(?:あくまでも?|単なる|ただの)?(?:一?例|サンプル|ダミー|架空)/,
    withdrawal:
      /訂正(?:[:：]|します)|間違えました|(?:上記|先ほど|上).{0,6}は(?:誤り|間違|無視)|撤回します|取り消します/,
    halt: /(?:ちょっと)?待って(?:ください)?|おっと/,
    confirmation: /合っています|問題ありません/,
    hesitation: /すみません|申し訳(?:ありません|ございません)|失礼(?:しました)?|いや|いえ|あ/,
    error: /間違|誤り|違います|正しくは|正しくありません/,
    condition: /場合|れば/,
    conclusion: /答えは|正解は|正しくは/,
    copula: /は/,
    deliberation: /下書き|とりあえず|必要がある|ユーザー|まだ/,
    dangling: /[のがをはにで]/,
    signOff: /ください|どうぞ|幸いです|よろしく|以上です/,
    answerLabel: /結果|出力|答え/,
    remarkLabel: /説明|補足|備考/,
    closingOmission: /以下同様|以下略|中略|^他 ?\d+ ?件/,
    contrast: /しかし|でも|ですが/,
    moreItems: /など$/,
  },
  korean: {
    example: /^예시|샘플|예를 ?들[어면]|예컨대|예시(?:입니다|는|로|\s*[:：]|$)|^예\s*:|가상의/,
    supposition: /가정(?:하면|해)|[었았였]다면/,
    realAnswer: /(?:최종|실제) (?:답|결과)/,
    disclaimer: /(?:이것은|이는|위 ?\S*[은는]) (?:단지 )?예시/,
    withdrawal: /정정(?:[:：]|합니다)|제가 (?:틀렸|잘못|실수)|위 .{0,10}무시|취소합니다/,
    halt: /잠깐(?:만요?)?|잠시만요?|앗/,
    confirmation: /맞습니다/,
    hesitation: /죄송합니다|아니요?|아|사실/,
    error: /틀렸|잘못|실수|[어여]야 합니다/,
    conclusion: /답은/,
    copula: /[은는]/,
    deliberation: /초안|일단|사용자|해야/,
    dangling: /[을를은는의]|그리고|하지만/,
    signOff: /주세요|바랍니다|감사합니다/,
    answerLabel: /답변?|결과|출력/,
    remarkLabel: /설명|참고/,
    closingOmission: /생략|이하 동일|^외 \d+/,
    contrast: /하지만|그런데|그러나/,
  },
  arabic: {
    example: /على سبيل المثال|مثلاً|مثلًا|^مثال|(?:إليك|هذا) مثال|كمثال|بيانات وهمية/,
    supposition: /لنفترض|لو كان|قد (?:يبدو|تبدو)/,
    realAnswer: /إليك النتيجة|الإجابة النهائية/,
    disclaimer: /هذا (?:مجرد مثال|مثال فقط)/,
    withdrawal: /تصحيح ?:|(?:لقد )?أخطأت|تجاهل (?:ما سبق|ذلك|الإجابة)/,
    halt: /انتظر|لحظة|مهل(?:اً|ًا|ا)/,
    confirmation: /نعم/,
    hesitation: /عذر(?:اً|ًا|ا)|عفو(?:اً|ًا|ا)|آسف|في الواقع|لا/,
    error: /خطأ|خاطئ|غير صحيح|أخطأت/,
    condition: /إذا/,
    conclusion: /الإجابة (?:الصحيحة |النهائية )?هي/,
    deliberation: /مسودة|المستخدم|يجب أن/,
    signOff: /أخبرني|آمل|أتمنى|شكر|لا تتردد/,
    answerLabel: /الإجابة|النتيجة/,
    remarkLabel: /ملاحظة|شرح/,
    closingOmission: /^(?:إلخ|وهكذا)|للاختصار/,
    contrast: /لكن/,
    moreItems: /إلخ$/,
  },
  hindi: {
    example: /उदाहरण के (?:लिए|तौर पर|रूप में)|^उदाहरण|एक उदाहरण|काल्पनिक/,
    supposition: /मान (?:लीजिए|लें|लो)|ऐसा दिख(?:ेगा| सकता)/,
    realAnswer: /अंतिम उत्तर/,
    disclaimer: /यह (?:केवल|सिर्फ़?|बस) एक उदाहरण/,
    withdrawal: /सुधार ?:|मुझसे ग़?लती/,
    halt: /रुकिए|रुको|रुकें|एक मिनट/,
    confirmation: /हाँ|सही है/,
    hesitation: /(?:माफ़?|क्षमा) (?:कीजिए|करें)|नहीं|दरअसल/,
    error: /ग़?लत|सही नहीं|होना चाहिए/,
    condition: /अगर|यदि/,
    conclusion: /(?:सही|अंतिम) उत्तर/,
    deliberation: /उपयोगकर्ता|मुझे अभी/,
    signOff: /बताएं|बताइए|आशा|उम्मीद|धन्यवाद/,
    answerLabel: /उत्तर|परिणाम/,
    remarkLabel: /नोट|व्याख्या/,
    closingOmission: /^(?:इत्यादि|आदि)|^और भी/,
    contrast: /लेकिन/,
    moreItems: /इत्यादि$/,
  },
};

/** The letters of the scripts that put spaces between words and take no prefixes. */
const LETTER = "[a-zà-öø-ɏḁ-ỹа-яё]";
const WORD_EDGE = `(?!(?<=${LETTER})${LETTER})`;
const OTHER_SCRIPT = /[\u0400-\u097f\u3040-\ud7af]/;

/**
 * Makes a search, in any letter case, for the pattern that `build` writes around whole-word cues.
 * It is compiled on first use, and without the other scripts for a text that has none.
 */
export function cueSearch(
  build: (cue: (kind: keyof Cues) => string) => string,
): (text: string) => RegExpExecArray | null {
  const compile = (languages: readonly Partial<Cues>[]): RegExp => {
    const words = (kind: keyof Cues): string =>
      languages.flatMap((cues) => cues[kind]?.source ?? []).join("|");
    return new RegExp(
      build((kind) => `(?:${WORD_EDGE}(?:${words(kind)})${WORD_EDGE})`),
      "i",
    );
  };
  let latin: RegExp | undefined;
  let all: RegExp | undefined;
  return (text) =>
    OTHER_SCRIPT.test(text)
      ? (all ??= compile(Object.values({ ...LATIN_SCRIPT, ...OTHER_SCRIPTS }))).exec(text)
      : (latin ??= compile(Object.values(LATIN_SCRIPT))).exec(text);
}
