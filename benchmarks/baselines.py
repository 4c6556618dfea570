"""Other summarisers, set up for Hungarian with nothing to download. Each factory gives text -> extract."""

import re

import fasttext
import networkx
import numpy
import Stemmer
from nltk.tokenize import PunktSentenceTokenizer
from summa.summarizer import summarize
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.text_rank import TextRankSummarizer

SET_UP = """\
sumy: TextRank; Punkt trained on this corpus, regex words, PyStemmer's Hungarian Snowball (C), no stop list.
summa: its own splitter and Hungarian Snowball stemmer; it has no Hungarian stop list.
fasttext+networkx: the same Punkt, 100-dimensional skip-gram trained on this corpus, PageRank over cosines."""


class Tokeniser:
    def __init__(self, texts):
        self.to_sentences = PunktSentenceTokenizer("\n".join(texts)).tokenize
        self.to_words = re.compile(r"[^\W\d_]+").findall


def sumy(texts, _model):
    tokeniser = Tokeniser(texts)
    summariser = TextRankSummarizer(Stemmer.Stemmer("hungarian").stemWord)
    return lambda text: summariser(PlaintextParser.from_string(text, tokeniser).document, 4)


def summa(_texts, _model):
    return lambda text: summarize(text, language="hungarian", words=120)


def fasttext_networkx(texts, model_file):
    tokeniser, model = Tokeniser(texts), fasttext.load_model(str(model_file))

    def extract(text):
        sentences = tokeniser.to_sentences(text)
        vectors = numpy.array([model.get_sentence_vector(" ".join(s.lower().split())) for s in sentences])
        vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
        cosines = (vectors @ vectors.T).clip(0)
        numpy.fill_diagonal(cosines, 0)
        scores = networkx.pagerank(networkx.from_numpy_array(cosines))
        return [sentences[index] for index in sorted(sorted(scores, key=scores.get)[-4:])]

    return extract


def train_fasttext(texts, model_file):
    """One epoch is enough: how well the vectors are trained does not change the time of a look-up."""
    corpus = model_file.with_suffix(".txt")
    corpus.write_text("\n".join(texts).lower(), "utf-8")
    model = fasttext.train_unsupervised(str(corpus), dim=100, epoch=1, bucket=100_000, thread=1, verbose=0)
    model.save_model(str(model_file))


BASELINES = {"sumy": sumy, "summa": summa, "fasttext+networkx": fasttext_networkx}
