// One React app with a router, which the tests serve both as an empty shell and rendered on the server.
import { useEffect, useState } from "react";
import { Link, Redirect, Route, Router, Switch } from "wouter";

function Page({ title, children }) {
  return (
    <main>
      <title>{title}</title>
      <h1>{title}</h1>
      {children}
    </main>
  );
}

function Book({ book, origin }) {
  if (!book) return <Missing />;
  return (
    <Page title={book.title}>
      <link rel="canonical" href={`${origin}/books/${book.id}`} />
      <meta property="article:modified_time" content={book.modified} />
      {book.draft && <meta name="robots" content="noindex" />}
      <p>{book.text}</p>
      <img src={`/covers/${book.id}.jpg`} alt="" />
    </Page>
  );
}

function Missing() {
  return <Page title="No such page">Try the shelf on the home page instead.</Page>;
}

/** The server passes the books in; in a browser they are fetched. */
export function Bookshop({ origin, path, books: given }) {
  const [books, setBooks] = useState(given);
  useEffect(() => {
    void fetch("/api/books").then(async (response) => setBooks(await response.json()));
  }, []);
  if (!books) return <p>Loading…</p>;
  return (
    <Router ssrPath={path}>
      <nav>
        <Link href="/">Shelf</Link> <Link href="/old-shelf">Old shelf</Link> <Link href="/books/0">Lost book</Link>
      </nav>
      <Switch>
        <Route path="/">
          <Page title="The shelf">
            {books.map(({ id, title }) => (
              <p key={id}>
                <Link href={`/books/${id}`}>{title}</Link>
              </p>
            ))}
          </Page>
        </Route>
        <Route path="/old-shelf">
          <Redirect to="/" replace />
        </Route>
        <Route path="/books/:id">
          {({ id }) => <Book book={books.find((book) => book.id === id)} origin={origin} />}
        </Route>
        <Route component={Missing} />
      </Switch>
    </Router>
  );
}
