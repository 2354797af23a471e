// Skein's built-in answers: every size of state and every usual size of digest, and each feature.
#include "algorithms/skein/answers.hpp"
#include "algorithms/skein/questions.hpp"
#include "algorithms/threefish/answers.hpp"
#include "verif/vectors/monte_carlo.hpp"

namespace roundfold::skein {
namespace {

// The message counts down from 0xff, and the key up from 0x10.
struct PlainAnswer {
  std::size_t state_bits;
  std::size_t output_bits;
  std::size_t message_bits;
  std::string_view digest;
  std::size_t key_bytes = 0;
};

constexpr auto plain_answers = std::to_array<PlainAnswer>({
    // The 'incrementing' records of skein_golden_kat.txt, in the Skein 1.3 submission.
    {256, 256, 0, "c8877087da56e072870daa843f176e9453115929094c3a40c463a196c29bf7ba"},
    {256, 160, 1024, "1fd30886a2c315de86f67ffe66edddcf73be4fe4"},
    {256, 224, 1024, "fae243ab76b414fc4883ee73102fdcf51c2d74b98df185a0be9045f6"},
    {256, 256, 1024, "180de106a70401ba38f2597c25cbefc736dfd88d90f2d3352e0eb255afb6db63"},
    {256, 256, 8, "0b98dcd198ea0e50a7a244c444e25c23da30c10fc9a1f270a6637f1f34e67ed2"},
    {256, 256, 257, "08b103ab1e0150379f46c4b8b1841b7790654646ab591f12bfc476e0eab9e35a"},
    {256, 520, 1024,
     "060fca88ad85de37da1a171701cee262a343bdde040dacaa0eeda6646e0bdd51"
     "2fa24d9d1f0ccc6bd69354d346b6037e1bf0332acd14e7b200ca412e09e9fe79"
     "e7"},
    {512, 512, 0,
     "bc5b4c50925519c290cc634277ae3d6257212395cba733bbad37a4af0fa06af4"
     "1fca7903d06564fea7a2d3730dbdb80c1f85562dfcc070334ea4d1d9e72cba7a"},
    {512, 160, 1024, "7d59d23fcf38ff54710f0d38d3a0acce7b8d64f6"},
    {512, 224, 1024, "21521b15c8a9f05d5958f997008e95c50c4eee35fb30ba81d5831856"},
    {512, 256, 1024, "1a6a5ba08e74a864b5cb052cfb9b2fa128203230a4d9923a329f5427c477a4db"},
    {512, 384, 1024,
     "eeaf4dc9b668c2a270b90cbd2e986c857e464b08903e5b6dda1f15736f50d1bf"
     "2b6c40a398b79c67533592efd96bd8dc"},
    {512, 512, 2048,
     "a55cda09fc2dfb35cc20c1c58d8b00cc68f31d26d55385d8fc7ac2a4fccd4522"
     "1fef7c1d18a900b75a2214ee6f07ef4e5d03a3e9d7294b1a5fa6e342eec00558"},
    {512, 512, 7,
     "5f01a2c263450dcbf5292421a9d016106b3edd0dcf796141dbcf5d5de3a18ea9"
     "b66507dea4784a7c197bd14769638d56763694355298d30a7d4577729bf06016"},
    {1024, 1024, 0,
     "0fff9563bb3279289227ac77d319b6fff8d7e9f09da1247b72a0a265cd6d2a62"
     "645ad547ed8193db48cff847c06494a03f55666d3b47eb4c20456c9373c86297"
     "d630d5578ebd34cb40991578f9f52b18003efa35d3da6553ff35db91b81ab890"
     "bec1b189b7f52cb2a783ebb7d823d725b0b4a71f6824e88f68f982eefc6d19c6"},
    {1024, 160, 1024, "7991db03acb08baf48271546a683677f4028949e"},
    {1024, 224, 1024, "e731c7f14f2b8564992f497befc146b5c00c0f64f988298fcef0fd8b"},
    {1024, 256, 1024, "c04ff5a30ee10a53ef441c3982d5e2f6c7a022e2d4239e6bb24555d03f522aa3"},
    {1024, 384, 1024,
     "a550f3071a8826044ff5f14e88aa86938087a10c155102c09d3b3e3bbf5c96b0"
     "fe9c1c705e5d0baccdc98fed102542e5"},
    {1024, 512, 1024,
     "57e3de8ca38a69c9405abf2a4063b4855c775b6d6c464725d325faf27eb6f15f"
     "086b11da99e252acfcf3bbe62e08bc10252850c40bb4766c32c10d998db27b10"},
    {1024, 1024, 2048,
     "842a53c99c12b0cf80cf69491be5e2f7515de8733b6ea9422dfd676665b5fa42"
     "ffb3a9c48c217777950848cecdb48f640f81fb92bef6f88f7a85c1f7cd1446c9"
     "161c0afe8f25ae444f40d3680081c35aa43f640fd5fa3c3c030bcc06abac01d0"
     "98bcc984ebd8322712921e00b1ba07d6d01f26907050255ef2c8e24f716c52a5"},
    // From PySkein 1.0.
    {256, 128, 264, "08527fcbb0ddb01e80f94137d5cb484a"},
    {512, 128, 264, "dd26586e72fe279f258499c70ef4667d"},
    {1024, 128, 264, "5d4de1f8e9266f4dea84946e4a771a10"},
    {256, 256, 0, "d2bea871637c12b5573cb7c51d7ff54f51b1ff684784564b39b99e06870e0fc3", 16},
    {256, 256, 264, "e494bef7778c069a063ac8a775fd1f4ea11f8b92ca17f5caaba434fd494300f5", 65},
    {512, 256, 512, "0a7b6689062e5070a15e5520f56a97f5235132eed645a2b90d0a7bb36aed0664", 64},
    {512, 512, 520,
     "91586b93b234de354b92a36b465581fc94ba85bf2bb01d6ce377cb12792eeefb"
     "1853f3353ef13b4bc0cb976cde91207f3111af1bb491fa68f5c2d64161506a7d",
     129},
    {1024, 1024, 1032,
     "fe048dba06a4d6c195e784238571638101e64804dac4e923572b8336ab1d342b"
     "6176b2fe38487498b4c6d1af31fe6aefec330cc277460a6c1ba56d170bd0c671"
     "58bc20c39ce94054a500e40a5155e8da3d67bd6b1a2c7501f48fea8955859bfe"
     "8c3ef25be24378549d8d24e76557470f7b6709fbc31b5af075c635dbed276c91",
     129},
});

struct TreeAnswer {
  std::size_t state_bits;
  std::size_t message_bytes;
  Tree tree;
  std::string_view digest;
};

// From skein_golden_kat.txt.
constexpr auto tree_answers = std::to_array<TreeAnswer>({
    {256, 126, {2, 2, 2}, "e3cf8fcdd20bfe85d175448007226c20ff22a65dc9df7588be305e5ccc3f4941"},
    {256, 249, {1, 2, 3}, "f63974fd34c0c45eb6dedfe319cb7b363fcee0170a79497827289f1ff7284d06"},
    {256, 374, {2, 1, 255}, "afeeb1e461402edd3c54eb582166223a5ed5433ab239d50a5715af46655115e2"},
    {512, 255, {2, 2, 2}, "59f1c8191d26b9d9f10b87f1737165bcb4e51d4013d842468211ab2ce521cb64"},
    {1024,
     511,
     {2, 2, 2},
     "fe98949d9c9a253c96c514f5788b57ef473cc6a5abb3ba1e8b32f7bfe2ae5a6f"
     "06d70047ed503bddd3e80101142d8dcb"},
});

// The seed of the SHA-3 competition's Monte Carlo test.
constexpr std::string_view monte_carlo_seed =
    "6cd4c0c5cb2ca2a0f1d1aecebac03b52e64ea03d1a1654372936545b92bbc548"
    "4a59db74bb60f9c40ceb1a5aa35a6fafe80349e14c253a4e8b1d77612ddd81ac"
    "e926ae8b0af6e53176dbffcc2a6b88c6bd765f939d3d178a9bde9ef3aa131c61"
    "e31c1e42cdfaf4b4dcde579a37e150efbef5555b4c1cb40439d835a724e2fae7";

HashQuestion whole_bytes(const Bytes& message, std::string_view digest) {
  return {{.data = message, .bits = 8 * message.size()}, parse_hex(digest)};
}

KnownAnswer answer_of(const PlainAnswer& source) {
  const HashInput input{.data = counting_bytes((source.message_bits + 7) / 8, 0xff, -1),
                        .bits = source.message_bits};
  return hash_answer(
      {source.state_bits, source.output_bits, counting_bytes(source.key_bytes, 0x10)},
      {input, parse_hex(source.digest)});
}

// The golden file's trees hash 16-bit words, each its own offset xor the state size.
KnownAnswer answer_of(const TreeAnswer& source) {
  Bytes message(source.message_bytes);
  for (std::size_t i = 0; i < message.size(); ++i) {
    message[i] = static_cast<std::uint8_t>(i % 2 == 0 ? i : (i ^ source.state_bits) >> 8);
  }
  return hash_answer({.state_bits = source.state_bits,
                      .output_bits = 4 * source.digest.size(),
                      .tree = source.tree},
                     whole_bytes(message, source.digest));
}

// The first checkpoint of a submission's MonteCarlo file.
KnownAnswer monte_carlo_answer(std::size_t state_bits, Revision revision, std::string_view digest) {
  HashQuestion question = whole_bytes(parse_hex(monte_carlo_seed), digest);
  question.steps = sha3_monte_carlo_steps;
  return hash_answer(
      {.state_bits = state_bits, .output_bits = 4 * digest.size(), .revision = revision}, question);
}

// From PySkein 1.0: each argument alone, and then all of them and a key, which shows their order.
void add_optional_arguments(KnownAnswers& answers) {
  const Parameters all{.state_bits = 256,
                       .output_bits = 256,
                       .key = counting_bytes(16, 0x10),
                       .personalization = counting_bytes(33, 0x20),
                       .public_key = counting_bytes(40, 0x30),
                       .key_identifier = counting_bytes(8, 0x40),
                       .nonce = counting_bytes(16, 0x50)};
  const Bytes message = counting_bytes(33, 0xff, -1);
  const auto alone = [&](Bytes Parameters::*argument, std::string_view digest) {
    Parameters parameters{all.state_bits, all.output_bits};
    parameters.*argument = all.*argument;
    answers.push_back(hash_answer(parameters, whole_bytes(message, digest)));
  };
  alone(&Parameters::personalization,
        "c67ab8815ce9d829751d206da77fae3a92df8d64ca7a6020cf72113e4db10efc");
  alone(&Parameters::public_key,
        "b0ab8614d9a1003a1ea07762f420c1d5a1540fe23453e316f5617a5ba72ffdc6");
  alone(&Parameters::key_identifier,
        "627d1e401b64511c643e7e5b79fee9781518151c3277227eacee9de7bc7afad1");
  alone(&Parameters::nonce, "7f4454056f623e300e954b45bb41c900b3e2c7cf773b4defe031c0144ef9f7ae");
  const std::string_view digest =
      "9aeb705e85884bcb4f02d7987ebe11a84d0de114ccc1ea21c1f02936b5e2074d";
  answers.push_back(hash_answer(all, whole_bytes(message, digest)));
}

// The designers published no answers for these. They come from the parts of their reference code,
// and a separate model of the paper agrees.
void add_other_uses(KnownAnswers& answers) {
  answers.push_back(
      hash_answer({512, 77}, {{.data = {0x72}, .bits = 3}, parse_hex("f2879bddb2fa6b301847")}));

  const Parameters derivation{.state_bits = 512,
                              .output_bits = 240,
                              .key = parse_hex("28d54ac2f6e427b6e127dcf493403c8a"),
                              .key_identifier = parse_hex("67515fe2b5a53696")};
  answers.push_back(keyed_output_answer(
      derivation, parse_hex("7edc8fe31b31e828b4ade9df4127cac32bc0dcf5e227cb44fd986d73f9f1")));

  const Parameters stream{
      .state_bits = 256,
      .output_bits = unbounded_output_bits,
      .key = parse_hex("9ab91691656f4f6246eab8bd2e66cfcd919f2ef4f16f04998ef61ba3e7e58051"),
      .nonce = parse_hex("83ff9e80e148cf4eef68dd8af387e297")};
  answers.push_back(keyed_output_answer(
      stream, parse_hex("572653a195333e2fd8e554bd4f7c787745ecdc693ab4708e832e0beffb96e2")));

  const std::vector<PrngCall> calls{
      {.draws = true, .bytes = parse_hex("384a7f03f29d8389fc00")},
      {.draws = true, .bytes = parse_hex("88")},
      {.draws = false, .bytes = parse_hex("002916f00d5f83fdc89f4691222083b3")},
      {.draws = true, .bytes = parse_hex("770f4bf23dc07c3035ca")}};
  answers.push_back(
      prng_answer({.state_bits = 1024}, parse_hex("e830c1eea1a8211afd4b579e97d93728"), calls));
}

KnownAnswers answers_of_1_3() {
  KnownAnswers answers;
  for (const auto& source : plain_answers) answers.push_back(answer_of(source));
  for (const auto& source : tree_answers) answers.push_back(answer_of(source));
  add_optional_arguments(answers);
  add_other_uses(answers);
  answers.push_back(monte_carlo_answer(
      512, Revision::v1_3, "ba8636ee5d4ac3716c031663c2bf689455e81d4848be49dce75e6f1774ada70a"));
  return answers;
}

// From the Skein 1.1 submission; for Skein-1024, as the tests of the nskein library quote it.
KnownAnswers answers_of_1_1() {
  constexpr Revision revision = Revision::v1_1;
  const std::string_view of_nothing =
      "bc2763f707e262b80e0313791543a7ab0a4b6cd083270afb2fce4272e1bb0aa9";
  const std::string_view of_one_byte =
      "2f2e87c14f431128e269b23b45beb364b6378453177c441bb6af578a86fc0fc9"
      "adbe935f8e73b00e04e9af054e3cb487e8742d7679cf6a84261f6bd7c8bc1d71"
      "d50a97d922701c6ef4c29c52764ecc6aec4557cc4c51169acf0a4bfab4575de9"
      "cb81644ae6868b4998690657135a6cc1ecfe6c8e1f9fa729e3ff5ee55d9ce778";
  return {hash_answer({.state_bits = 1024, .output_bits = 1024, .revision = revision},
                      whole_bytes({0xff}, of_one_byte)),
          hash_answer({.state_bits = 256, .output_bits = 256, .revision = revision},
                      whole_bytes({}, of_nothing)),
          monte_carlo_answer(256, revision,
                             "31068e0ce7302ada0ec5eb00a5aabdc003e3022324659bdb13b7f4944a1cf471"),
          monte_carlo_answer(512, revision,
                             "ec418c07c5e3cc95a5fe2effa5deedf4334efc6830c640272a0a77d7b11dcfcf"
                             "3101265009bef490f8093dfa28c172f3948f0c2350caf95fce9a855658489eaf")};
}

}  // namespace

KnownAnswers built_in_answers(const std::string& revision) {
  const bool old = threefish::revision_named(revision) == Revision::v1_1;
  return numbered_as_built_in(old ? answers_of_1_1() : answers_of_1_3());
}

}  // namespace roundfold::skein
