delivery-fine = The work follows the delivery rules.
delivery-warned = The work is accepted, with warnings.
delivery-named = The file is named { $name }.
delivery-misnamed = Your file is named { $file }, and it should be named { $name }.
delivery-name-missing = There is no file named { $name }.
delivery-misplaced = Your work ({ $files }) is not in a folder of your own. It must be in { $folder }.
delivery-your-folder = yourFolder
delivery-strays = Some of your files are outside your folder: { $files }. Move or delete them.
delivery-folder-name = Your folder is named { $name }, and its name should have the form { $form }.
delivery-foreign = Your work changes files that are not yours: { $files }. Undo those changes.
delivery-extension = No file's name ends in { $endings }. Save the code in { $file } as a file with such a name.
delivery-no-source = No file's name ends in { $endings }. Hand in your program's source code.
delivery-or = { $first } or { $last }
delivery-more = { $count } more

delivery-late-canvas = Canvas marked this submission as late.
delivery-canvas-no-deadline = Canvas marked this submission as late. It was not rejected, because no deadline was given.
delivery-late-server = The server received the work on { $time }, { $delay } after the deadline ({ $deadline }).
delivery-late-commit = The last commit that changed your files, { $commit }, is dated { $time }, { $delay } after the deadline ({ $deadline }).
delivery-commit-date = A commit's date comes from the student's computer, and a student can set it.
delivery-earlier-commit = An earlier commit, { $commit } ({ $time }), was on time. The instructor can grade that one with --on-time-commit.
delivery-seconds =
    { $count ->
        [one] 1 second
       *[other] { $count } seconds
    }
delivery-minutes = { $count } minutes
delivery-hours = { $count } hours
delivery-days = { $count } days
