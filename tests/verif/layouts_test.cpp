// Other projects' layouts of vector file. AES and SHA-256 stand for any cipher and hash. The values
// are from Python's hashlib and cryptography, unless a comment says otherwise.
#include <openssl/evp.h>

#include "algorithms/hpc/answer_fields.hpp"
#include "algorithms/hpc/test_inputs.hpp"
#include "algorithms/registry.hpp"
#include "tests/helpers/kat_helpers.hpp"
#include "tests/helpers/shell.hpp"
#include "verif/engines/check.hpp"
#include "verif/vectors/any_file.hpp"
#include "verif/vectors/label.hpp"

namespace roundfold {
namespace {

modes::BlockCipher openssl_aes(const Bytes& key, const Bytes& /*tweak*/) {
  const auto direction = [&](int encrypts) {
    return [=](std::span<std::uint8_t> blocks) {
      const std::string name = fmt::format("AES-{}-ECB", 8 * key.size());
      EVP_CIPHER_CTX* context = EVP_CIPHER_CTX_new();
      EVP_CipherInit(context, EVP_get_cipherbyname(name.c_str()), key.data(), nullptr, encrypts);
      EVP_CIPHER_CTX_set_padding(context, 0);
      int size = static_cast<int>(blocks.size());
      EVP_CipherUpdate(context, blocks.data(), &size, blocks.data(), size);
      EVP_CIPHER_CTX_free(context);
    };
  };
  return {16, direction(1), direction(0)};
}

const PlainShape aes_128{.name = "aes-128", .block_bytes = 16, .key_lengths = {16}};

// "pass", "fail" or the reason to skip, for each record.
Strings verdicts(const std::string& text, const PlainShape& shape = aes_128) {
  Strings all;
  for (const auto& answer : read_any_file(text, "file", shape, {.cipher = openssl_aes}, {})) {
    const char* result = check_on_reference(answer) ? "fail" : "pass";
    all.push_back(answer.skip_reason.empty() ? result : answer.skip_reason);
  }
  return all;
}

void expect_unreadable(const std::string& text, const std::string& message) {
  EXPECT_THAT([&] { verdicts(text); }, ThrowsMessage<InputError>(HasSubstr(message)));
}

const std::string botan_ciphers = R"([AES-128]
Key = 000102030405060708090a0b0c0d0e0f
In = 202122232425262728292a2b2c2d2e2f
Out = 5be87e2e5b447c944b21c9af7756c0d8
Iterations = 3
Key = 000102030405060708090a0b0c0d0e0f
In = 202122232425262728292a2b2c2d2e2f
Out = 1bd20bf52d12510233ff2545990b94e5

[AES-128/CBC/PKCS7]
Key = 000102030405060708090a0b0c0d0e0f
Nonce = 808182838485868788898a8b8c8d8e8f
In = 616263
Out = c384cb1d8763a03c42a6da4bd512d593

[AES-128/CBC/OneAndZeros]
Key = 000102030405060708090a0b0c0d0e0f
Nonce = 808182838485868788898a8b8c8d8e8f
In = 616263
Out = c3fa827efa0d62dab4a686b2091fc7d6

[CTR-BE(AES-128,4)]
Key = 000102030405060708090a0b0c0d0e0f
Nonce = 808182838485868788898a8b
Out = 4b90b0e9
Seek = 4100
Key = 000102030405060708090a0b0c0d0e0f
Nonce = 808182838485868788898a8b
Out = 7f3818857b8ef9daee0ea3b86f894cd1147e5369
)";

const std::string cryptopp_ciphers = R"(AlgorithmType: SymmetricCipher
Name: AES/ECB
Comment: a = b: c
Key: word32 03020100 07060504 0b0a0908 0f0e0d0c
Plaintext: word64 2726252423222120 \
  2f2e2d2c2b2a2928
Ciphertext: 0x5be87e2e5b447c944b21c9af7756c0d8
Test: Encrypt
Key : 000102030405060708090a0b0c0d0e0f1011121314151617
Ciphertext: 779fe44f29fffa2c25d3464fc3db3c49
Test: Encrypt

AlgorithmType: SymmetricCipher
Name: AES/CBC
Key: 000102030405060708090a0b0c0d0e0f
IV: 808182838485868788898a8b8c8d8e8f
Plaintext: r14 "a" 61 "a"
Ciphertext: fcf6a5a342707f8087acd2bc99799689
Test: Encrypt
)";

const std::string cavp_chain = R"([ENCRYPT]
COUNT = 0
KEY = 000102030405060708090a0b0c0d0e0f
PLAINTEXT = 202122232425262728292a2b2c2d2e2f
CIPHERTEXT = 4e1003ecb2f205346fffc80899f3bd53

COUNT = 1
KEY = 4e1101efb6f7033367f6c20395feb35c
PLAINTEXT = 4e1003ecb2f205346fffc80899f3bd53
CIPHERTEXT = 6ae3a6de66f90dacf205f47feea6b67c
)";

const std::string cavp_xts = R"([ENCRYPT]
COUNT = 1
DataUnitLen = 136
Key = 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
DataUnitSeqNumber = 258
PT = 202122232425262728292a2b2c2d2e2f01
CT = e37e2a2c2f1c5c59f2952b958043994a9a
)";

const std::string acvp_prompts = R"([{"acvVersion": "1.0"},
{"vsId": 7, "algorithm": "SHA2-256", "testGroups": [
 {"tgId": 1, "testType": "AFT", "tests": [
  {"tcId": 1, "msg": "616263", "len": 24}, {"tcId": 2, "msg": "00", "len": 0}]},
 {"tgId": 2, "testType": "MCT", "tests": [{"tcId": 3, "len": 256,
  "msg": "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"}]},
 {"tgId": 3, "testType": "MCT", "mctVersion": "alternate", "tests": [{"tcId": 4, "len": 320,
  "msg": "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f2021222324252627"}]},
 {"tgId": 4, "testType": "LDT", "tests": [{"tcId": 5,
  "largeMsg": {"content": "6162", "contentLength": 16, "fullLength": 98304}}]}]}]
)";

const std::string acvp_answers = R"({"vsId": 7, "testGroups": [
 {"tgId": 1, "tests": [
  {"tcId": 2, "md": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
  {"tcId": 1, "md": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}]},
 {"tgId": 2, "tests": [{"tcId": 3, "resultsArray": [
  {"md": "0d0a4b6dc0ba9a5e7089a00eb0042f465641fa860944bcb074a88d76e8df7893"},
  {"md": "88cb2447640f5a4e7684eb7d06fe8a6ec175b492114bb88c7ab489d5eefd1bd9"}]}]},
 {"tgId": 3, "tests": [{"tcId": 4, "resultsArray": [
  {"md": "01d88a1dc4a8b343203615b020b88639c4f4aceeba3b3f8311a23d975ddc77aa"},
  {"md": "38b20880218a8536621cd9cee4f9840c662b5540a397bd3deacae700ddec564a"}]}]},
 {"tgId": 4, "tests": [
  {"tcId": 5, "md": "260e334d124e11bf3f78d3e010a2273ed8442511b87759132154c40159e96d49"}]}]}
)";

const std::string acvp_whole = "[" + acvp_prompts + "," + acvp_answers + "]";

const std::string nessie_hashes = R"(Primitive Name: Sha-2
Hash size: 256 bits
Set 1, vector#  0:
  message="" (empty string)
  hash=e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
Set 1, vector#  1:
  message="A...Za...z0...9"
  hash=db4bfcbd4da0cd85a60c3c37d3fbd8805c77f15fc6b1fdfe614ee0a7c8fdb4c0
Set 1, vector#  2:
  message=1 million times "a"
  hash=cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0
Set 3, vector#  0:
  message=32-bit string:  1*00,80, 2*00
  hash=94751be059d25844fadecb89656e16fe3ec44058475017859ec762f26173f014
Set 4, vector#  0:
  message=256 zero bits
  hash=66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
  iterated 100000 times=b422bc9c0646a432433c2410991c95e2
                        d89758e3b4f540aca863389f28a11379
End of test vectors
)";

const std::string cavp_hash_chain = R"(# "SHA-256 Monte" information
[L = 32]
Seed = 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
COUNT = 0
MD = 0d0a4b6dc0ba9a5e7089a00eb0042f465641fa860944bcb074a88d76e8df7893
COUNT = 1
MD = 88cb2447640f5a4e7684eb7d06fe8a6ec175b492114bb88c7ab489d5eefd1bd9
)";

const std::string sha3_style_chain = R"([L = 256]
Seed = 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
COUNT = 0
MD = 45cd0d40a72c806c4b78bbeca7a52d9fa6f25751fea57cf1564e7b70b9519db4
COUNT = 1
MD = a41281d8034043311e3470a42afeb78aaf056b7a94443917689651cdcbb6be09
)";

const std::string botan_hashes = R"([HMAC(SHA-256)]
Key = 00
Strange = field
Out = 00

[SHA-256]
In =
Out = e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
)";

const std::string cryptopp_hashes = R"(AlgorithmType: MessageDigest
Name: SHA-256
Message: r15625 "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
Digest: cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0
Test: Verify
Message: r3 "abc" 00
Digest: 569a37b6c7d7d6f99a07bd7a8b3a65416275eec4300a8c26cb57e43070421e32
Test: Verify
Test: NotVerify
)";

const std::string lightweight_hash = R"(Count = 1
Msg =
MD = e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
)";

const Strings sha_256{"sha-256"};

class Layouts : public VectorFileTest {};

TEST(Labels, MatchHoweverTheyAreSpelt) {
  const auto names = [](const char* label, const char* algorithm) {
    return names_algorithm(parse_label(label), algorithm);
  };
  for (const char* label : {"AES-128", "aes128", "AES/ECB", "ACVP-AES-ECB", "CTR-BE(AES-128,4)"}) {
    EXPECT_TRUE(names(label, "aes-128") && names(label, "tiny_aes")) << label;
  }
  for (const char* label : {"AES-256", "ACVP-AES-GCM", "CMAC(AES-128)", "Cascade(AES-128,SM4)"}) {
    EXPECT_FALSE(names(label, "aes-128")) << label;
  }
  for (const char* label : {"SHA2-256", "SHA256", "Sha-2"}) EXPECT_TRUE(names(label, "sha-256"));
  for (const char* label : {"SHA3-256", "SHA-3(256)", "SHA-512/256", "HMAC-SHA2-256", "SHA-1"}) {
    EXPECT_FALSE(names(label, "sha-256")) << label;
  }
  EXPECT_TRUE(names("Keccak-1600(256)", "keccak-256"));
  EXPECT_FALSE(names("BLAKE-256", "blake2s-256") || names("BLAKE2s", "blake-256"));
  EXPECT_FALSE(names("SM3", "sm4") || names("TEA", "xtea"));
}

TEST_F(Layouts, BotanHasModesPaddingsSeeksAndIterations) {
  EXPECT_EQ(verdicts(botan_ciphers), Strings(6, "pass"));
  EXPECT_EQ(verdicts(changed(botan_ciphers, "4100", "4101")).back(), "fail");
  EXPECT_EQ(verdicts(changed(botan_ciphers, "PKCS7", "X9.23"))[2], "fail");
  EXPECT_EQ(verdicts(changed(botan_ciphers, "PKCS7", "CTS"))[2],
            "roundfold lacks the padding 'cts'");
  EXPECT_EQ(verdicts(changed(botan_ciphers, "CBC/PKCS7", "OFB"))[2],
            "roundfold lacks the mode ofb");
  EXPECT_THAT(verdicts("[AES-128/GCM]\nKey = 00\nAD = 00\nOut = 00"),
              ElementsAre("roundfold lacks the mode gcm"));
  EXPECT_EQ(verdicts(changed(botan_ciphers, "AES-128", "SM4"))[0], "the record is for SM4");
  EXPECT_THAT(verdicts(changed(changed(botan_ciphers, ",4", ",1"), "4100", "4095")).back(),
              HasSubstr("narrower than a block"));
  expect_unreadable(changed(botan_ciphers, "Seek", "Seak"), "file:26: unknown field 'Seak'");
  expect_unreadable(changed(botan_ciphers, "Out", "#"), "file:2: the record that starts here");
  expect_unreadable(changed(botan_ciphers, "Key", "#"), "has no KEY");
}

TEST_F(Layouts, BotanNamesSkeinsSizesAndPersonalization) {
  const std::string digest(trim(split(run_roundfold({"hash", "skein-512", "--digest-bits", "160",
                                                     "--personalization", "Me", "/dev/null"})
                                          .out,
                                      ' ')[0]));
  const std::string text = "[Skein-512(160,Me)]\nIn =\nOut = " + digest + "\n";
  EXPECT_EQ(counts_of(text, {"skein"}), all_pass(1));
  EXPECT_EQ(counts_of(text, {"skein-256"}), all_skipped(1));
  EXPECT_EQ(counts_of(changed(text, "Me", "me"), {"skein"}), all_fail(1));
  expect_refused(changed(text, "160", "224"), {"skein"}, ":3: Out has 20 bytes; expected 28");
}

TEST_F(Layouts, CryptoppKeepsFieldsFromTestToTest) {
  EXPECT_THAT(
      verdicts(cryptopp_ciphers),
      ElementsAre("pass", "the record's key has 24 bytes, and that of aes-128 has 16", "pass"));
  EXPECT_EQ(verdicts(cryptopp_ciphers, {"aes", 16, 0, {16, 24}}), Strings(3, "pass"));
  expect_unreadable(changed(cryptopp_ciphers, "IV:", "#"), "has no IV");
  expect_unreadable(changed(cryptopp_ciphers, "03020100", "0100"),
                    "file:4: Key: '0100' is no word");
  expect_unreadable(cryptopp_ciphers.substr(0, cryptopp_ciphers.rfind("Test")), "has no Test");
}

TEST_F(Layouts, CavpHasChainsAndXts) {
  EXPECT_EQ(verdicts(cavp_chain), Strings(2, "pass"));
  const std::string first = cavp_chain.substr(0, cavp_chain.find("COUNT = 1"));
  EXPECT_THAT(verdicts(first), ElementsAre("fail"));
  EXPECT_THAT(verdicts("# AESVS MCT test data for ECB\n" + first), ElementsAre("pass"));
  EXPECT_THAT(verdicts(cavp_xts), ElementsAre("pass"));
  EXPECT_THAT(verdicts(changed(cavp_xts, "136", "130")), ElementsAre(HasSubstr("inside a byte")));
  EXPECT_THAT(verdicts("# for CFB1\n[ENCRYPT]\nKEY = 00\nIV = 00\nPT = 0\nCT = 1\n"
                       "KEY = 00\nIV = 00\nPT = 0\nCT = 1\n"),
              testing::Each("roundfold lacks the mode cfb1"));
}

// From NIST's sample of ACVP-AES-CBC.
TEST_F(Layouts, AChainOfCbcDecryptionsIsNists) {
  const std::string text = R"({"algorithm": "ACVP-AES-CBC", "testGroups": [{"testType": "MCT",
    "direction": "decrypt", "tests": [{"tcId": 9, "resultsArray": [{
    "key": "F22C753D5D1E5BBBEAAA5E310E3AFCF02DB7A10C0D20D6364474D28554726AB0",
    "iv": "071BCC62F7449E8F206600F615E7B5B2", "pt": "526FCD5A8C3C81233721389C3D9D57CA",
    "ct": "4F3A60D730C64E8A8742C757F55E7962"}]}]}]})";
  const PlainShape aes_256{"aes-256", 16, 0, {32}};
  EXPECT_THAT(verdicts(text, aes_256), ElementsAre("pass"));
  EXPECT_THAT(verdicts(changed(text, "071B", "071C"), aes_256), ElementsAre("fail"));
  EXPECT_THAT(verdicts(changed(text, "CBC", "GCM")), ElementsAre("the record is for ACVP-AES-GCM"));
  EXPECT_THAT([&] { verdicts(changed(text, "4F3A", "4F3"), aes_256); },
              ThrowsMessage<InputError>(HasSubstr("file: tcId 9, result 0: ct: an odd number")));
}

TEST_F(Layouts, HashFilesPassHoweverTheyWereSavedAndFailOnAWrongDigest) {
  const std::vector<std::pair<std::string, Counts>> samples{
      {cavp_hash_chain, all_pass(2)},        {sha3_style_chain, all_pass(2)},
      {lightweight_hash, all_pass(1)},       {botan_hashes, some_skipped(1, 1)},
      {cryptopp_hashes, some_skipped(2, 1)}, {acvp_whole, all_pass(7)}};
  for (const auto& [text, counts] : samples) {
    EXPECT_EQ(counts_of(text, sha_256), counts) << text;
    EXPECT_EQ(counts_of("\xEF\xBB\xBF" + replace_all(text, "\n", " \r\n\r\n"), sha_256), counts);
    const std::size_t digest = std::max({text.rfind("MD = ") + 5, text.rfind("Out = ") + 6,
                                         text.rfind("Digest: ") + 8, text.rfind("md\": ") + 6});
    std::string wrong = text;
    wrong[digest] = wrong[digest] == '0' ? '1' : '0';
    EXPECT_EQ(counts_of(wrong, sha_256).failed, 1) << wrong;
  }
  expect_refused(changed(cavp_hash_chain, "COUNT = 1", "COUNT = 2"), sha_256,
                 ":6: COUNT should be 1; is a record missing?");
}

TEST_F(Layouts, NessieDescribesMessagesInWords) {
  EXPECT_EQ(counts_of(nessie_hashes, sha_256), all_pass(5));
  EXPECT_EQ(counts_of(changed(nessie_hashes, "=b422", "=b423"), sha_256).failed, 1);
  EXPECT_EQ(counts_of(changed(nessie_hashes, "=6668", "=6669"), sha_256).failed, 1);
  expect_refused(changed(nessie_hashes, "256 zero", "many"), sha_256, ":16: message: expected");
}

TEST_F(Layouts, ATitleIsBelievedOnlyIfTheAnswersAgreeWithIt) {
  EXPECT_EQ(counts_of(changed(cavp_hash_chain, "SHA-256", "Mine"), sha_256), all_pass(2));
  EXPECT_EQ(counts_of(cavp_hash_chain, {"keccak-256"}), all_skipped(2));
  EXPECT_THAT(outcome_of(cavp_hash_chain, {"keccak-256"}).err,
              HasSubstr("no record was checked: the record is for SHA-256"));
}

TEST_F(Layouts, AcvpAnswersMayComeInAFileOfTheirOwn) {
  const Sandbox sandbox;
  const std::string prompts = sandbox.write("prompt.json", acvp_prompts);
  const std::string answers = sandbox.write("answers.json", acvp_answers);
  EXPECT_EQ(kat({"sha-256", prompts, answers}), all_pass(7));
  EXPECT_EQ(kat({"sha-256", answers, prompts}), all_pass(7));
  EXPECT_EQ(kat({"keccak-256", answers, prompts}), all_skipped(5));
  expect_refused(acvp_prompts, sha_256, ": tcId 1: the test has no answer; name the expected");
  expect_refused(acvp_answers, sha_256, ": the file has answers but not their prompts");
  expect_refused("{}", sha_256, ": not ACVP's JSON");
  const std::string one_line = replace_all("[" + acvp_prompts + "," + acvp_answers, "\n", "");
  EXPECT_EQ(counts_of(one_line + std::string(2 * mebibyte, ' ') + "]", sha_256), all_pass(7));
}

// With one test, the seed's text is the input either way, so a decryption's totals follow from it.
TEST_F(Layouts, HpcsTotalsOfDecryptionsStartFromTheCiphertext) {
  const hpc::TestInput input = hpc::TestInputs(1, 64).next();
  const auto totals_in = [&](const std::string& revision) {
    const Message message{
        .data = input.plaintext, .tweak = input.spice, .decrypt = true, .bits = 64};
    const Bytes output = algorithm_named("hpc").reference({input.key}, message, revision);
    std::string text =
        "Hasty Pudding Cipher -- Monte Carlo Test -- Decryption\n"
        "1 tests per blocksize  seed = 0x1  backup = 0x0\nBLOCKSIZE=64\nKEYSIZE=128\n";
    for (const auto& [name, value] :
         std::vector<std::pair<std::string, Bytes>>{{"KEY", input.key},
                                                    {"SPI", input.spice},
                                                    {"CTXT", input.plaintext},
                                                    {"PTXT", output}}) {
      text +=
          fmt::format("{0}XOR={1}\n{0}SUM={1}\n", name, to_hex(hpc::with_words_reversed(value)));
    }
    return text + "=====\n";
  };
  const std::string text = totals_in("1999");
  EXPECT_EQ(counts_of(text, {"hpc"}), all_pass(1));
  EXPECT_EQ(counts_of(text.substr(text.find('\n')), {"hpc"}), all_pass(1));
  EXPECT_EQ(counts_of(changed(text, "Decryption", "Encryption"), {"hpc"}), all_fail(1));
  EXPECT_EQ(counts_of(totals_in("1998"), {"hpc"}), all_pass(1));
  EXPECT_THAT(outcome_of(totals_in("1998"), {"hpc"}).err, HasSubstr("read as revision 1998"));
  EXPECT_EQ(counts_of(totals_in("1998"), {"hpc", "--revision", "1999"}), all_fail(1));
}

TEST_F(Layouts, AFileTellsTheShapeOfAnUnknownAlgorithm) {
  const auto shape = [](const std::string& text, const std::string& name) {
    const PlainShape found = shape_in_file(text, "file", name, {});
    return fmt::format("{} {} {} {}", found.block_bytes, found.tweak_bytes,
                       fmt::join(found.key_lengths, ","), found.digest_bits);
  };
  EXPECT_EQ(shape(botan_ciphers, "aes"), "16 0 16 0");
  EXPECT_EQ(shape(cryptopp_ciphers, "aes"), "16 0 16,24 0");
  EXPECT_EQ(shape(cryptopp_ciphers, "aes-192"), "16 0 24 0");
  EXPECT_EQ(shape(cavp_xts, "mine"), "16 0 16 0");
  EXPECT_EQ(shape("KEY = 0102\nTWEAK = 010203\nPT = 00\nCT = 01\n", "mine"), "1 3 2 0");
  EXPECT_EQ(shape(botan_hashes, "sha256"), "0 0  256");
  EXPECT_THAT([&] { shape(botan_hashes, "mine"); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("no record is for mine"),
                                              HasSubstr("the record is for SHA-256"))));
}

TEST_F(Layouts, DamageGivesNothingWorseThanAnErrorThatNamesTheFile) {
  const PlainShape hash{.name = "sha-256", .digest_bits = 256};
  for (const std::string& text :
       {botan_ciphers, cryptopp_ciphers, cavp_chain, cavp_xts, nessie_hashes, cavp_hash_chain,
        botan_hashes, cryptopp_hashes, acvp_whole}) {
    for (std::size_t at = 0; at < text.size(); at += 3) {
      const std::string damaged = std::string(text).erase(at, at % 2 == 0 ? 1 : 11);
      try {
        const bool is_hash = text.find("202122232425262728292a2b2c2d2e2f") == std::string::npos &&
                             text.find("AES") == std::string::npos;
        read_any_file(damaged, "file", is_hash ? hash : aes_128, {}, {});
        shape_in_file(damaged, "file", is_hash ? hash.name : aes_128.name, {});
      } catch (const InputError& error) {
        ASSERT_THAT(error.what(), testing::StartsWith("file:"));
      }
    }
  }
}

class UsersFiles : public ShellTest {};

TEST_F(UsersFiles, HaveTheirRightOutcomes) {
  const fs::path cases = vectors_folder().parent_path() / "cases";
  if (!fs::exists(cases)) GTEST_SKIP() << "no folder of cases beside the vector files";
  EXPECT_EQ(kat({"skein-512", cases / "botan-hash.vec"}), all_pass(4));
  EXPECT_EQ(kat({"serpent", cases / "botan-sections.vec"}), some_skipped(2, 1));
  EXPECT_EQ(kat({"serpent", cases / "botan-seek.vec", "--on", "cpu"}), all_pass(3));
  EXPECT_EQ(kat({"threefish-256", cases / "cryptopp.txt"}), all_pass(2));
  EXPECT_EQ(kat({"sha-256", cases / "nessie-hash.txt", cases / "shavs-monte.rsp",
                 cases / "acvp.json", cases / "lwc-hash.txt"}),
            all_pass(11));
  EXPECT_EQ(kat({"hpc", cases / "hpc-decrypt-totals.txt"}), all_pass(2));
  EXPECT_EQ(output_of("cd " + shell_quote(cases.string()) +
                      "; roundfold hash skein-512 -c bsd-tag.sums &&"
                      " roundfold hash sha-256 -c openssl-tag.sums"),
            "note.txt: OK\nnote.txt: OK\n");
}

}  // namespace
}  // namespace roundfold
