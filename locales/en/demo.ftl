demo-paper = The Daily Herald
demo-desk-politics = Politics
demo-desk-economy = Economy
demo-desk-society = Society
demo-desk-sports = Sports
demo-desk-photos = Photos

demo-intro = A small news site is running at { $origin }, on a fast clock. newsmon watches it with default alert settings, and all that follows is its real output.
demo-begin = The newsroom starts work. newsmon polls { $sources } sources every { $interval } and reads the access log.
demo-freeze = After { $stories } stories, the CDN gets stuck on an old copy of the Politics page. The page still answers 200 and looks fine.
demo-fail = The RSS feed starts answering 503.
demo-status = Someone runs `newsmon status`.
demo-crawls = Someone runs `newsmon crawls`.
demo-mend = The cache is purged and the feed is repaired.
demo-lose-stories = A release goes wrong. New stories are listed everywhere, but their own pages answer 404.
demo-mend-stories = The release is rolled back.
demo-redesign = A redesign goes live. It looks fine, but its template has lost the canonical link, and forbids snippets.
demo-mend-redesign = The template is mended.
demo-path = This is the path of one of the morning's stories, as the dashboard shows it for each:
demo-mail = { $waited } later, newsmon sends mail:
demo-next = Next, see two weeks of history on the dashboard with `newsmon demo --serve`, or watch your own site with `newsmon run https://your-paper.example`.
demo-rehearsing = Polling the simulated past
demo-serving = The dashboard is at { $url } (Ctrl-C ends the demo).
demo-config = Other commands work on it too: newsmon --config { $path } status

# Headlines are one line of `-who` and one of `-what`, joined by `demo-headline`.
demo-headline = { $who } { $what }
demo-politics-who =
    Parliament
    Ruling party
    Opposition leader
    Budget committee
    Prime minister
    City council
    Cabinet
demo-politics-what =
    backs pension reform after all-night talks
    delays vote on housing bill
    calls for inquiry into rail contract
    agrees to redraw election districts
    rejects extra budget plan
    unveils plan to cut red tape
    faces questions over flood response
demo-economy-who =
    Central bank
    Finance ministry
    Exporters' group
    State think tank
    Chip industry
    Retail lobby
demo-economy-what =
    lifts growth forecast for next year
    warns of rising household debt
    sees inflation easing by spring
    expects record overseas orders
    urges caution on interest rates
    reports third month of job gains
demo-society-who =
    Capital region
    Southern province
    Port city
    Northern district
    Island county
    University town
demo-society-what =
    adds night buses on twelve routes
    opens first round-the-clock children's clinic
    braces for a weekend of heavy rain
    extends free school meals
    tests new recycling rules
    turns empty school into library
demo-sports-who =
    Harbour City
    National team
    League leaders
    Capital United
    Defending champions
    Northern Stars
demo-sports-what =
    snatch late win in derby
    name teenage striker in squad
    extend unbeaten run to nine games
    part ways with head coach
    reach final after extra time
    lose captain to knee injury
demo-photos-who =
    In pictures:
    Gallery:
demo-photos-what =
    dawn at the fish market
    a night with the subway cleaners
    the last bookshop on the lane
    crowds at the lantern festival
