"""Words that carry no content of their own."""

STOP_WORDS = frozenset(
    """
    a an the this that these those some any each every either neither both all another other such
    no nor not only own same so than too very more most much many few
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
    who whom whose which what whoever whatever whichever when where why how whether there here
    am is are was were be been being have has had having do does did doing done
    can cannot could may might must shall should will would
    and but or if because as until while although though unless since yet also then just
    about above across after against along among around at before behind below beside between
    beyond by down during for from in into of off on onto out over per through throughout to
    toward towards under up upon via with within without again further once now
    i'm i've i'd i'll you're you've you'd you'll he's he'd he'll she's she'd she'll it's we're
    we've we'd we'll they're they've they'd they'll that's there's here's what's who's let's
    isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't couldn't won't
    wouldn't shouldn't mustn't s t
    """.split()  # noqa: SIM905
)

# The small change of a lexicographer's prose. As gloss words, these would join thousands of
# definitions that have nothing else in common.
GLOSS_FILLERS = frozenset(
    """
    one use used using usually especially often typically sometimes chiefly mainly mostly widely
    commonly generally formerly particularly primarily originally relatively esp etc e g
    relate relating related pertaining characterized characteristic consisting containing
    including involving resembling marked something someone somebody anything various several
    numerous certain particular specific
    """.split()  # noqa: SIM905
)
