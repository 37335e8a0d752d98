//! A server for trying the site. It is no host for the public.

use crate::Outcome;
use std::{fs::File, path::Path};
use tiny_http::{Header, Response, ResponseBox, Server};
use walkdir::WalkDir;

pub fn listen(address: &str) -> Outcome<Server> {
    Server::http(address).map_err(|error| format!("{address} cannot be listened on: {error}. Give another --address."))
}

pub fn serve(server: &Server, folder: &Path) {
    println!("Open http://{}/ in a browser. Ctrl+C ends this.", server.server_addr());
    for request in server.incoming_requests() {
        let response = answer(folder, request.url()).unwrap_or_else(|| Response::empty(404).boxed());
        // The tab may have been closed.
        let _ = request.respond(response);
    }
}

/// The address is looked for among the site's files, and is never made a path.
fn answer(folder: &Path, url: &str) -> Option<ResponseBox> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let name = Path::new(if name.is_empty() { "index.html" } else { name });
    let mut files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let file = files.find(|entry| entry.path().strip_prefix(folder) == Ok(name))?;
    let kind = match name.extension()?.to_str()? {
        "html" => "text/html",
        "js" => "text/javascript",
        "css" => "text/css",
        _ => "application/octet-stream",
    };
    let response = Response::from_file(File::open(file.path()).ok()?);
    Some(response.with_header(Header::from_bytes("Content-Type", kind).ok()?).boxed())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sites_own_files_are_served() {
        let outer = tempfile::tempdir().unwrap();
        let site = outer.path().join("site");
        std::fs::create_dir(&site).unwrap();
        std::fs::write(site.join("index.html"), "").unwrap();
        let secret = outer.path().join("secret.js");
        std::fs::write(&secret, "").unwrap();

        assert!(answer(&site, "/?players=2").is_some());
        for url in ["/../secret.js".to_owned(), format!("/{}", secret.display()), "/game.js".to_owned()] {
            assert!(answer(&site, &url).is_none(), "{url}");
        }
    }
}
