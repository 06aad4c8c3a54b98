## Where an incident stands

staff-with-ids = { $when } { $count ->
    [one] Incident { $ids }.
   *[other] Incidents { $ids }.
}
staff-acknowledged-label = { $level }, acknowledged
staff-unstable-label = { $level }, back again
staff-unstable = It is unstable: it has come back { $count ->
    [one] once
   *[other] { $count } times
}. No mail follows each turn; the next good news comes when it has stayed fine for a while.
staff-holding = It has been fine since { $since }.
staff-improving = The last check was better. It ends when the next ones bear that out.
staff-steady = Back to normal, and steady. It came and went for { $length }, and came back { $count ->
    [one] once
   *[other] { $count } times
}.
staff-was-accepted = Accepted as meant. It was not fixed.
staff-was-relearned = Closed, since newsmon was told to learn this afresh. It may not have recovered.
staff-event-relapsed = It came back (the latest time)
staff-planned = Planned work
staff-in-maintenance = Planned maintenance until { $until }. What is still wrong then will be told.
staff-source-accepted = accepted
staff-source-unstable = unstable

## Notes and acceptances

staff-notes = Notes
staff-note = { $action ->
    [acknowledged] Acknowledged
    [accepted] Accepted as meant
    [unaccepted] Acceptance taken back
    [muted] Muted until { $until }
    [unmuted] Mute ended
    [maintenance] Planned maintenance until { $until }
    [relearned] Told to learn afresh
   *[noted] Note
}
staff-covers = { $causes } { $scope }
staff-scope-site = on the whole site, new stories too
staff-scope-scattered = on a story here and there, new ones too, but not on { $run } in a row
staff-scope-folder = on every page under { $folder }, new stories too
staff-scope-section = on every story of the section { $name }, new stories too
staff-scope-pages = { $count ->
    [one] on { $url } alone
   *[other] on just these { $count } pages, such as { $url }
}
staff-scope-once = this once, for trouble that began by { $at }
staff-acceptance = Acceptance { $id }, of { $at }, covers { $covers }
staff-accepted-on = Accepted on { $site }

## In a mail

staff-mail-next = You will get another mail when this is over.
staff-mail-page = See it on the dashboard
staff-mail-buttons = Acknowledge it, add a note or check again on the dashboard
staff-mail-ack = To say that someone is on it, which stops its reminders:
staff-offer = If this is meant, accept it. That covers { $covers }. Anything wider still alerts.

## What a command or a button says

staff-done-ack = Acknowledged. No more reminders are sent, but the resolution is.
staff-done-note = The note is added.
staff-done-recheck = Checked again just now.
staff-done-mute = Muted. What is still wrong when that ends will be told.
staff-done-unmute = The mute has ended.
staff-done-accept = Accepted. Anything wider still alerts.
staff-done-unaccept = The acceptance is taken back. If the trouble is still there, it will be told.
staff-would-cover = Accepting it covers { $covers }.
staff-ask = Accept? (y/n)
staff-not-accepted = Nothing was accepted.
staff-accepted-next = Anything wider still alerts. `newsmon unaccept { $id }` takes this back.
staff-unaccepted = No longer accepted: { $covers }. If the trouble is still there, it will be told.
staff-relearned = { $what } is learned afresh from the next poll. Its history is kept.{ $count ->
    [0] {""}
    [one] {" "}One incident that rested on the old learning is closed.
   *[other] {" "}{ $count } incidents that rested on the old learning are closed.
}
staff-no-open-incident = { $failing ->
    [0] Checked just now. No incident is open.
   *[other] Checked just now. Polls that failed: { $failing }. No incident is open, since failures must repeat or are accepted.
}

## Refusals

staff-no-incident = There is no incident { $id }. The list of incidents has their numbers.
staff-no-subject = { $what } is no site or source in the config. Give a site's name ({ $names }), or a URL as `newsmon status` shows it
staff-no-acceptance = There is no acceptance { $id }. Acceptances have numbers of their own, which `newsmon status` and the Incidents page show.
staff-is-over = Incident { $id } is over. It can still take a note.
staff-none-chosen = No incident is chosen. Tick at least one.
staff-nothing-to-accept = Nothing is left of incident { $id } to accept. It ends by itself once that is confirmed.
staff-empty-note = The note is empty. Write its text.
staff-too-long = That is too long. A note may have { $note } characters, and a name { $name }.
staff-too-many-notes = This incident has { $limit } notes, and takes no more.
staff-not-watched = That is no incident's number, and no address on a watched site. Paste the whole address.
staff-resting = The server has asked newsmon to wait. Try again in a few minutes.
staff-nothing-to-fetch = Incident { $id } rests on access logs or on Google's answers, so there is no page to fetch. It ends by itself when they recover.
staff-busy = Another check is under way. Try again in a moment.
staff-not-done = Not done
staff-go-back = Go back in the browser; what you typed is still there.
staff-refused-read-only = This dashboard changes nothing.
staff-refused-read-only-how = Whoever runs newsmon can turn its buttons on with `web.edit_token_env`.
staff-refused-token = This needs the edit token.
staff-refused-token-how = Give it as the password with any user name, or as a Bearer token. In a browser, go back and press the button again.
staff-refused-cross-site = This was sent from another site, so nothing was changed.
staff-refused-cross-site-how = Open the dashboard and press the button there. Behind a proxy, `web.public_url` must be its address.

## The dashboard

staff-page-incidents = Incidents
staff-list-empty = No such incident.
staff-column-id = No.
staff-column-began = Began
staff-filter-state = { $state ->
    [open] Open
   *[past] Over
}
staff-filter-from = From
staff-filter-to = To
staff-actions = Answer it
staff-chosen = For
staff-field-by = Your name
staff-field-note = Note or reason
staff-mute-for = How long
staff-button-note = Add the note
staff-about-note = Colleagues see it here, in the resolution and in the digest.
staff-button-ack = Acknowledge
staff-about-ack = Someone is on it: no more reminders. The resolution is still mailed.
staff-button-recheck = Check again
staff-about-recheck = Fetch it now, without waiting for the next round.
staff-button-mute = Mute
staff-about-mute = Hold back notices about this alone. Good news is still mailed.
staff-button-unmute = End the mute
staff-about-unmute = Notices about this go out again.
staff-button-accept = Accept as meant
staff-about-accept = This ends the incident, and no mail is sent again about:
staff-button-accept-these = Accept only these stories
staff-about-accept-these = This ends the incident, and new stories still alert. It covers:
staff-button-unaccept = Take back
staff-about-unaccept = Taken back, the trouble is told again if it is still there.
staff-about-story = See what hinders crawlers on this page right now.
staff-checked-now = Checked just now
staff-story-page = The story's page
