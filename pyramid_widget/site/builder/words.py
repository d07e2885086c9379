"""The words of the site's pages, in the language that is being spoken."""

from ...language import _, pgettext


def template_words() -> dict[str, str]:
    """Return the words of the pages' HTML, by their names in the templates."""
    return {
        "title": _("Pyramid Solitaire"),
        "site": pgettext("the page's menu, for screen readers", "Site"),
        "play": pgettext("the site's menu", "Play"),
        "today": _("Today’s deal"),
        "course": pgettext("the site's menu", "Course"),
        "puzzles": _("Puzzles"),
        "follow": _("Follow a game"),
        "about_following": _("Stuck in a game elsewhere? The coach needs only the cards that you can see."),
        "enter_cards": _("Enter your cards"),
        "notebooks": _("Notebooks"),
        "the_course": _("The course"),
        "about_the_course": _(
            "First the rules, then the tips that win more games. You play each one on the board."
        ),
        "about_notebooks": _("Explore the game in Python. They run here, in your browser."),
        "all_notebooks": _("Open them all in JupyterLab"),
        "offline": _("Without a network"),
        "about_offline": _(
            "The game, the course and the puzzles now work offline in this browser. "
            "On a phone, you can add this page to your home screen."
        ),
        "backs": _("A pyramid of cards, face down"),
        "loading": _("Loading"),
        "starting": _("Setting the table…"),
        "starting_with_cards": _("Loading… You can start to play."),
        "moves_wait": _("Loading… Your moves will follow."),
        "no_script": _("The game needs JavaScript. Switch it on, then reload the page."),
        "slow": _("This is slow. Check your connection, or reload the page."),
        "copy": _("Copy a link to this position"),
        "download": _("Download your profile"),
        "upload": _("Upload a profile"),
        # Translators: this and the next two stand side by side on a phone, so keep them short.
        "copy_short": _("Copy a link"),
        "download_short": _("Download"),
        "upload_short": _("Upload"),
        "link": _("The link to this position"),
        "your_name": _("Your name"),
        "about_name": _(
            "It goes into the file, so that a teacher knows whose it is. You may leave it empty."
        ),
        "cancel": _("Cancel"),
    }


def script_words() -> dict[str, str]:
    """Return the sentences that js/site shows, by their names there. It fills their blanks."""
    return {
        "title": _("Pyramid Solitaire"),
        "download": _("Download your profile"),
        "upload": _("Upload a profile"),
        "copied": _("Copied."),
        "copy_by_hand": _("Copy it from the box."),
        "saved": _("Saved in this browser."),
        "saved_for_now": _("Saved in this browser, which may delete it."),
        # Translators: shown in a frame on another site's page. {site} is the game's own address.
        "may_be_separate": _("{site} itself may have another profile."),
        "storage_full": _("This browser's storage is full."),
        "storage_refused": _("This browser refuses storage."),
        "unreadable": _("This browser's profile cannot be read."),
        "download_to_keep": _("Download your profile to keep it."),
        "not_started": _("The game could not start"),
        "causes": _("If this keeps happening, a filter or an old browser may be the cause."),
        "stopped": _("The game has stopped"),
        "retry": _("Try again"),
        "no_connection": _("The file {file} did not arrive (no connection)."),
        "http_error": _("The file {file} did not arrive (error {status})."),
        "page_instead": _("The file {file} did not arrive (a web page came in its place)."),
        "not_loaded": _("The file {file} did not load."),
        "stalled": _("The download has stood still for half a minute."),
        "no_webassembly": _("This browser has WebAssembly switched off."),
        "bad_link": _("This link has a mistake"),
        "new_game": _("Play a new game"),
        "needs_server": _("This site needs a web server"),
        "not_from_a_file": _(
            "Browsers do not run it from a file. Publish the folder, or build it with --serve."
        ),
        "bad_frame": _("The game cannot start in this frame"),
        "sandbox": _('Its <iframe> needs sandbox="allow-scripts allow-same-origin", or no sandbox.'),
    }
