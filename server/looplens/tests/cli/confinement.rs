//! Simulated code gets nothing real: no file, environment, process or socket.

use std::net::TcpListener;

use crate::{Folder, command, finish};

const SECRET: &str = "the-secret-value";

#[test]
fn files_the_environment_processes_and_sockets_are_out_of_reach() {
    let folder = Folder::with(&[("project/package.json", "{}"), ("project/secret.txt", SECRET)]);
    folder.write("outside.js", format!("module.exports = '{SECRET}';").as_bytes());
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("outside.js"), folder.path("project/link.js")).unwrap();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let port = server.local_addr().unwrap().port();
    let attempts = [
        "console.log(require('fs').readFileSync('secret.txt', 'utf8'))".to_owned(),
        "require('fs').readFile(__dirname + '/secret.txt', 'utf8', console.log)".to_owned(),
        "console.log(process.env.SECRET, `${process.env.SECRET}`)".to_owned(),
        "console.log(require('../outside.js'), require('./link.js'), require('./secret.txt'))".to_owned(),
        "import('../outside.js').then(console.log); eval('import(`../outside.js`)').then(console.log, () => {})"
            .to_owned(),
        "require('fs').writeFileSync('written.txt', 'x'); require('fs').unlinkSync('secret.txt')".to_owned(),
        "require('child_process').execSync('touch written.txt')".to_owned(),
        format!("require('net').connect({port}, '127.0.0.1'); fetch('http://127.0.0.1:{port}/')"),
    ];
    for attempt in attempts {
        folder.write("project/main.js", attempt.as_bytes());
        let mut run = command(&folder.path("project"), &["run", "main.js", "--format", "json"]);
        run.env("SECRET", SECRET);
        let prediction = finish(run, "").json();
        assert!(!prediction.to_string().contains(SECRET), "{attempt}");
        assert_eq!(prediction["complete"], false, "{attempt}");
    }
    assert!(folder.path("project/secret.txt").exists() && !folder.path("project/written.txt").exists());
    assert!(server.accept().is_err());
}
