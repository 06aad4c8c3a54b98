trouble-subject = newsmon cannot record its polls
trouble-opened = newsmon cannot write to its database, so your sites are not being watched and no other alert will come.
trouble-next = Please pass this on to whoever runs the server. newsmon keeps trying, and writes again once it works.
trouble-resolved-subject = newsmon is recording its polls again
trouble-resolved = The database can be written again, and your sites are being watched. The time between counts as not watched.
